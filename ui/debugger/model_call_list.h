#pragma once

#include "ui/debugger/session_pane.h"

namespace sightglass {

class DataTable;
class Label;
class ModelCallModel;
class PriceBook;

/// The model calls, above the totals of the thread and of the run at the cursor.
class ModelCallList : public SessionPane
{
    Q_OBJECT

public:
    ModelCallList(DebugSession &session, PriceBook &book);

signals:
    /// The cursor has been moved to it.
    void callChosen();

protected:
    void refresh() override;
    void resizeEvent(QResizeEvent *event) override;

private:
    void showTotals();
    void fitColumns();
    void editPrices();

    PriceBook &m_book;
    ModelCallModel *m_model;
    DataTable *m_table;
    Label *m_runName;
    Label *m_runTotal;
    Label *m_threadTotal;
    QAction *m_editPrices;
    std::optional<Position> m_shownCursor;
};

} // namespace sightglass
