#pragma once

#include "core/debugger/past_messages.h"

// What is looked up about a call when it is shown, so that the index need not hold it.
namespace sightglass {

/// The last that has begun by then; null if none has.
const ModelCallRecord *modelCallAt(const Timeline &timeline, Position position);

/// In milliseconds.
struct CallTimes {
    std::optional<double> toFirstToken; ///< Unknown for an answer that came in one piece.
    std::optional<double> duration;
    bool isEstimate =
        false; ///< Its start was not reported, and is taken to be the last thing that it waited for.
};
CallTimes timesOf(const Timeline &timeline, const ModelCallRecord &call);

/// As AG-UI messages.
std::vector<Json> outputOf(const Timeline &timeline, const ModelCallRecord &call);

/// Its text, a line for each attachment, and its calls.
std::string wordsOfMessage(const Json &message);

struct CallInput {
    std::vector<Json> messages;
    std::vector<bool> isNew; ///< For each: the call before was not given it.
    size_t droppedCount = 0; ///< How many of that call's messages are gone.
    bool isReported = false; ///< Otherwise it is the conversation as it stood.
};

class CallInputs
{
public:
    explicit CallInputs(const Timeline &timeline)
        : m_timeline(timeline)
        , m_past(timeline)
    {
    }

    /// Nothing if the time has run out; ask again.
    std::optional<CallInput> of(const ModelCallRecord &call, QDeadlineTimer deadline);

private:
    std::optional<std::vector<Json>> messagesOf(const ModelCallRecord &call, QDeadlineTimer deadline);

    const Timeline &m_timeline;
    PastMessages m_past;
    // The last that were found, which are most often those of the call before the next.
    std::pair<uint32_t, Position> m_keptFor{ModelCallRecord::none, 0};
    std::vector<Json> m_kept;
};

/// The chat's row of a tool's span, with the result even if that came in a later run.
std::optional<Row> rowOfTool(const Timeline &timeline, const Span &span);

} // namespace sightglass
