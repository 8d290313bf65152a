#pragma once

#include "core/events/event.h"

namespace sightglass {

class MessageList;

/// What the agent seems to be writing: one whole snapshot, which never becomes a message.
class Preview
{
public:
    void apply(const Event &event);

    /// Empty unless there is something to show. Hiding the text does not clear it.
    std::string_view shownText(const MessageList &messages, bool agentIsIdle) const;

private:
    std::string m_text;
    bool m_isAhead = false;
};

/// Whether `preview`, whitespace aside, is more than the start of `finalized`. A terminal keeps showing the
/// last reply, and wraps it differently.
bool addsTo(std::string_view preview, std::string_view finalized);

} // namespace sightglass
