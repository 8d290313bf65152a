#pragma once

#include "core/approvals/question.h"
#include "core/events/question_events.h"
#include "core/reducers/messages.h"
#include "core/reducers/run.h"

#include <list>

namespace sightglass {

/// The questions that a run asks while it goes on. They are put to the user one at a time, oldest first.
class RunQuestions
{
public:
    /// Returns whether waiting() may have changed. `messages` has already had the event.
    bool apply(const Event &event, const Run &run, const Messages &messages);

    /// One question or none.
    std::vector<Question> waiting() const;
    const LastReply &lastReply() const { return m_lastReply; }

private:
    void settle(const extension::QuestionSettled &settled);

    std::list<Question> m_open;
    StringMap<std::list<Question>::iterator> m_openById;
    std::optional<Question> m_sent; ///< Its answer is on its way.
    StringMap<CallFacts> m_calls; ///< Of this run, by id.
    LastReply m_lastReply;
};

} // namespace sightglass
