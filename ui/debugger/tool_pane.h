#pragma once

#include "ui/debugger/session_pane.h"

#include <map>

namespace sightglass {

class DocumentView;
class Label;
class PillLabel;

/// The last tool call that has begun by the cursor, with its arguments and its result.
class ToolPane : public SessionPane
{
    Q_OBJECT

public:
    explicit ToolPane(DebugSession &session);

protected:
    void refresh() override;

private:
    const Span *spanAtCursor() const;
    void showCall();

    Label *m_name;
    Label *m_duration;
    PillLabel *m_state;
    DocumentView *m_call;
    std::optional<Row> m_shown;
    std::map<QString, size_t> m_parts; ///< Of huge texts, by their labels.
};

} // namespace sightglass
