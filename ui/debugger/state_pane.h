#pragma once

#include "ui/debugger/session_pane.h"

namespace sightglass {

class DifferenceView;
class EmptyState;
class JsonView;
class Label;

/// What the event at the cursor did to the state, above the state as it then was.
class StatePane : public SessionPane
{
    Q_OBJECT

public:
    explicit StatePane(DebugSession &session);

protected:
    void refresh() override;

private:
    void describeStep(size_t changeCount);
    void showField();
    void goToLastChange();

    Label *m_step;
    DifferenceView *m_difference;
    JsonView *m_state;
    EmptyState *m_noState;
    Label *m_field;
    QAction *m_lastChange;
    std::optional<Position> m_shown;
};

} // namespace sightglass
