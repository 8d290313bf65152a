#pragma once

#include "core/events/checker.h"
#include "core/events/question_events.h"
#include "core/protocols/agui/side_response.h"

#include <map>

namespace sightglass::agui {

/// Below an agent's URL, where the answer to a question within a run is posted as
/// `{threadId, questionId, answer}`.
inline constexpr std::string_view replyRoute = "reply";

/// Reads the links that carry such answers, beside the response that is their run.
class Replies
{
public:
    explicit Replies(Checker &checker)
        : m_checker(checker)
    {
    }

    /// Returns whether the entry is of such a link.
    bool take(const Entry &entry);

private:
    struct Link {
        extension::QuestionSettled settled;
        SideResponse response;
    };

    Checker &m_checker;
    std::map<int64_t, Link> m_links;
};

} // namespace sightglass::agui
