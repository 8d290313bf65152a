#pragma once

#include "ui/debugger/session_pane.h"

class QComboBox;

namespace sightglass {

class JsonView;
class Label;

/// A surface's data and components at the cursor, with what the event there changed marked.
class SurfacePane : public SessionPane
{
    Q_OBJECT

public:
    explicit SurfacePane(DebugSession &session);

protected:
    void refresh() override;

private:
    void showChosen();

    QComboBox *m_choice;
    Label *m_facts;
    JsonView *m_json;
    std::optional<Position> m_shown;
};

} // namespace sightglass
