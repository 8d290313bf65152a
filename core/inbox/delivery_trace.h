#pragma once

#include "core/approvals/question.h"
#include "core/journal/entry.h"

#include <map>

namespace sightglass {

/// Tells from a journal's entries whether some answers can have reached the agent. In doubt, they can.
class DeliveryTrace
{
public:
    explicit DeliveryTrace(const std::vector<Answer> &answers = {});

    void take(const Entry &entry);
    bool mayHaveArrived() const;

private:
    struct Post {
        bool namesAnAnswer = false;
        bool mayHaveArrived = true;
    };

    void notePost(int64_t link, const std::string &body);

    std::vector<std::string> m_ids; ///< As JSON.
    std::map<int64_t, Post> m_posts; ///< By link.
};

} // namespace sightglass
