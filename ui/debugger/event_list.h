#pragma once

#include "ui/debugger/session_pane.h"

class QAbstractButton;
class QBoxLayout;
class QCheckBox;
class QLineEdit;

namespace sightglass {

class DataTable;
class EventModel;
class Label;

/// The events and their filter. The selected one is that at the cursor.
class EventList : public SessionPane
{
    Q_OBJECT

public:
    explicit EventList(DebugSession &session);

    /// Lists only the events of that row, until the user lets go of it. 0 lists all again.
    void narrowToRow(RowId row);

protected:
    void refresh() override;
    void resizeEvent(QResizeEvent *event) override;

private:
    QWidget *makeFilterBar();
    void makeTable();
    void applyFilter();
    void selectCursor();
    void fitColumns();
    bool isNarrow() const;

    EventModel *m_model;
    DataTable *m_table;
    QLineEdit *m_search;
    QCheckBox *m_groupsDeltas;
    QList<QAbstractButton *> m_families;
    QAction *m_widen;
    QBoxLayout *m_filterBar = nullptr;
    QWidget *m_rowNote = nullptr;
    Label *m_noMatch;
    RowId m_row = 0;
    Position m_shownCursor = 0;
};

} // namespace sightglass
