#pragma once

#include "core/json/string_map.h"
#include "core/protocols/aisdk/chunk.h"
#include "core/protocols/aisdk/draft.h"
#include "core/transformers/output.h"

namespace sightglass::aisdk {

/// Follows the calls of one assistant message from their input, through an approval, to their outcome.
class ToolParts
{
public:
    ToolParts(Draft &draft, Output &output);

    void take(const Chunk &chunk);
    /// Ends the input of each call that is still streaming, and makes preliminary outputs stand.
    void close(Closing closing);
    /// Forgets the calls whose parts the draft has taken back.
    void forgetDiscarded(const std::vector<Json> &parts);

private:
    struct Call {
        size_t position = 0;
        std::string resultId;
        std::string arguments; ///< As the events have given them.
        bool isOpen = false;
        bool streamsText = false; ///< Its deltas are no JSON, so only its whole input is shown.
        bool hasInvalidInput = false;
        bool hasOnlyProgress = false; ///< Its last output was preliminary.
    };

    Call &callStartedBy(const Chunk &chunk);
    void takeDelta(const Chunk &chunk);
    void takeInput(const Chunk &chunk);
    void endInput(const std::string &id, Call &call, const Json &input);
    void closeInput(const std::string &id, Call &call, Closing closing);
    /// Null, and a problem, unless the chunk's call is known. Its input is over by then.
    Call *calledBy(const Chunk &chunk);
    void takeApprovalRequest(const Chunk &chunk);
    void takeApprovalResponse(const Chunk &chunk);
    void takeOutcome(const Chunk &chunk);
    void letProgressStand(Call &call);
    void showOutcome(const Json &part, std::string &resultId);

    Draft &m_draft;
    Output &m_output;
    StringMap<Call> m_calls; ///< Some models number the calls of each step from nought; this has the latest.
    StringMap<std::string> m_callsByApproval;
    std::vector<std::string> m_unsettled; ///< The calls that close() may have to end.
};

} // namespace sightglass::aisdk
