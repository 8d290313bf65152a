#pragma once

#include "core/events/call_facts.h"
#include "core/json/json.h"

#include <string>
#include <vector>

namespace sightglass {

/// The id of an interrupt that came without one starts with this, and means nothing to the agent.
inline constexpr std::string_view mintedIdPrefix = "sightglass-";

/// Something that a paused agent waits for, in terms that a person can decide on.
struct Question {
    enum class Kind {
        Approval, ///< May these actions go ahead?
        Input, ///< Any text or JSON. Approving sends true, and rejecting false.
        ToolResult, ///< What did this client-side tool return? Rejecting reports a failure.
        Breakpoint, ///< Shall the run go on? See breakpoint.h.
    };
    struct Action {
        std::string name;
        Json arguments;
        std::string description;
        CallFacts facts;
        bool operator==(const Action &) const = default;
    };

    Kind kind = Kind::Input;
    std::string id; ///< The interrupt's, or the tool call's.
    std::string prompt; ///< The agent's words; may be empty.
    std::vector<Action> actions;
    Json details; ///< What the agent sent, if the prompt and the actions do not say it all.
    bool canApprove = true;
    bool canReject = true;
    double expiresAt = 0; ///< Unix milliseconds; 0 is never.
    Json interrupt; ///< The AG-UI interrupt; absent for a tool result that none asks for.
    bool isOptional = false; ///< The agent can go on without an answer, so a new message lets it lapse.
    /// Its run waits for it, so it is answered by itself and lapses with that run. Any other has ended its
    /// run.
    bool isWithinRun = false;

    bool hasExpired(double now) const { return expiresAt > 0 && expiresAt <= now; }
    bool operator==(const Question &) const = default;
};

/// What a person said to a question.
struct Answer {
    enum class Kind {
        Approve,
        Reject, ///< `text` may give a reason.
        Respond, ///< `text` is the answer: JSON if it parses, else a string.
        Dismiss, ///< Gives no answer, as an expired question requires.
        // Only for a breakpoint. `text` may be a JSON Patch to the agent's state.
        Continue,
        Step, ///< Stops again after one step.
    };

    std::string questionId;
    Kind kind = Kind::Respond;
    std::string text;
};

/// Reads an AG-UI interrupt, in whichever convention its agent asks.
Question questionOf(const Json &interrupt);
/// Asks for the result of a call.
Question resultQuestion(const std::string &callId, bool isOptional = false);
/// Whether any of them must be answered before a message can be sent.
bool holdUpMessages(const std::vector<Question> &questions);

/// The value that tells the agent `answer` in the question's convention, or why it must not be sent:
/// some agents save a malformed answer and then fail on it for good. Absent for a dismissal.
Result<Json> payloadFor(const Question &question, const Answer &answer);

/// What a payload that was sent amounts to.
Answer::Kind verdictOf(const Question &question, const Json &payload);

} // namespace sightglass
