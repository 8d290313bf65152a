#pragma once

#include "core/threads/row_table.h"
#include "ui/debugger/session_pane.h"

namespace sightglass {

class TranscriptModel;
class TranscriptView;

/// The chat as it was at the cursor. It shows the last rows, so that a seek costs the same in any thread.
class TranscriptPane : public SessionPane
{
    Q_OBJECT

public:
    explicit TranscriptPane(DebugSession &session);
    ~TranscriptPane() override;

signals:
    void eventsRequested(sightglass::RowId id);

protected:
    void refresh() override;

private:
    RowTable m_rows;
    TranscriptModel *m_model;
    TranscriptView *m_view;
    QAction *m_showEarlier;
    QWidget *m_earlierBar;
    size_t m_most;
    std::optional<Position> m_shown;
};

} // namespace sightglass
