#pragma once

#include "core/approvals/question.h"
#include "core/reducers/messages.h"
#include "core/reducers/run.h"

namespace sightglass {

/// What the agent is waiting for: interrupts, and the results of client-side tools. A question
/// outlasts a failed attempt to answer it.
class Interrupts
{
public:
    /// `messages` has already had the event.
    void apply(const Event &event, const Run &run, const Messages &messages, ProblemLog &problems);

    void withdraw() { m_waiting.clear(); }

    const std::vector<Question> &waiting() const { return m_waiting; }

private:
    void takeInput(const Json &input, const Messages &messages);
    void announce(Json interrupt, const Run &run);
    void askInterrupts(const Event &finish, const Messages &messages);
    void ask(std::span<const Json> interrupts, const Messages &messages);
    void askToolResults(const Event &finish, const Messages &messages, ProblemLog &problems);
    void offerOpenCalls(const Messages &messages);

    std::vector<Question> m_waiting;
    Json m_openCalls;
    std::vector<Json> m_announced;
    StringSet m_clientTools;
    bool m_runHasStarted = false;
};

/// With the call that the interrupt names, where it has no actions of its own.
Question questionAbout(const Json &interrupt, const Messages &messages);

/// What a request says to the questions before it. It must outlast this.
class RequestAnswers
{
public:
    explicit RequestAnswers(const Json &input);

    /// Nothing if it says nothing to this one. An absent value is a dismissal.
    std::optional<Json> to(const Question &question) const;

private:
    const Json &m_answer;
    StringMap<const Json *> m_results; ///< By the id of their call.
    StringMap<const Json *> m_resumes; ///< By the id of their interrupt.
};

} // namespace sightglass
