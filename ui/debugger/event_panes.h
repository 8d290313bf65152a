#pragma once

#include "ui/debugger/session_pane.h"

namespace sightglass {

class JsonView;
class Label;

/// The event at the cursor as a tree, and the row that it fed.
class EventPane : public SessionPane
{
    Q_OBJECT

public:
    explicit EventPane(DebugSession &session);

signals:
    void rowRequested(sightglass::RowId id);

protected:
    void refresh() override;

private:
    Label *m_heading;
    Label *m_row;
    JsonView *m_json;
    QAction *m_copy;
    QAction *m_showRow;
    std::optional<Position> m_shown;
    RowId m_rowId = 0;
};

/// The bytes that the event at the cursor came from, beside all that was made of them.
class WirePane : public SessionPane
{
    Q_OBJECT

public:
    explicit WirePane(DebugSession &session);

protected:
    void refresh() override;

private:
    Json eventsOfFrame() const;

    Label *m_heading;
    QPlainTextEdit *m_bytes;
    JsonView *m_made;
    QWidget *m_madeSection;
    QAction *m_copy;
    std::optional<Position> m_shown;
};

} // namespace sightglass
