#include "core/reducers/reconciliation.h"

#include "core/events/extension_events.h"

#include <algorithm>
#include <utility>

namespace sightglass {
namespace {

using Change = Reconciliation::Listed::Change;

/// Which held messages a snapshot removes by not listing them.
class Authority
{
public:
    Authority(const Json &messages, const Json &metadata)
        : m_messages(messages)
        , m_activityTypes(metadata["@ag-ui/client"]["authoritativeActivityTypes"])
    {
    }

    bool covers(const MessageList::Held &held)
    {
        if (held.role().is("reasoning"))
            return lists("reasoning", m_listsReasoning);
        if (!held.role().is("activity") || m_activityTypes.isNull())
            return true;
        if (m_activityTypes.isArray())
            return std::ranges::count(m_activityTypes.items(), held.json()["activityType"]) > 0;
        return lists("activity", m_listsActivity);
    }

private:
    bool lists(std::string_view role, std::optional<bool> &answer) const
    {
        if (!answer)
            answer = std::ranges::any_of(m_messages.items(),
                                         [&](const Json &message) { return message["role"].is(role); });
        return *answer;
    }

    const Json &m_messages;
    const Json &m_activityTypes;
    std::optional<bool> m_listsReasoning;
    std::optional<bool> m_listsActivity;
};

/// Whether `held` is the one that has the id of `message`, and shares its very value from an earlier
/// snapshot.
bool isListedAgain(const MessageList::Held &held, const Json &message)
{
    return held.listedIn > 0 && held.json().members().data() == message.members().data()
        && message["id"].is(held.key);
}

} // namespace

Reconciliation reconcile(MessageList &history, const Json &messages, const Json &metadata, size_t serial)
{
    Reconciliation result;
    result.listed.reserve(messages.size());
    bool touchesResults = false;
    const bool placesNew = extension::hasMark(metadata, extension::Mark::InOrder);
    std::vector<MessageList::Held *> unplaced;
    // A resent history begins with what is held, in its order, which needs no looking up.
    std::span<const Json> rest = messages.items();
    for (auto held = history.begin();
         held != history.end() && !rest.empty() && isListedAgain(*held, rest.front()); ++held) {
        held->listedIn = serial;
        result.listed.push_back({&rest.front()});
        rest = rest.subspan(1);
    }
    for (const Json &message : rest) {
        MessageList::Held *held = history.versionOf(message);
        Reconciliation::Listed &listed = result.listed.emplace_back(Reconciliation::Listed{&message});
        const MessageList::Held *namesake = held ? held : history.find(message["id"].string());
        if (namesake && namesake->listedIn == serial)
            result.repeatedIds.push_back(message["id"].string());
        if (held && !unplaced.empty())
            history.moveBefore(std::exchange(unplaced, {}), *held);
        if (!held) {
            listed.change = Change::Added;
            held = &history.append(message);
            if (placesNew)
                unplaced.push_back(held);
        } else if (held->json() != message) {
            listed = {&message, Change::Replaced, held->json()};
            history.replace(*held, message);
        } else {
            // Sharing it makes the next comparison with the same value immediate.
            held->assign(message);
        }
        held->listedIn = serial;
        touchesResults |= listed.change != Change::None
                       && (message["toolCallId"].exists() || message["toolCalls"].exists());
    }

    Authority authority(messages, metadata);
    for (auto position = history.begin(); position != history.end();) {
        if (position->listedIn == serial || !authority.covers(*position)) {
            ++position;
            continue;
        }
        result.dropped.push_back(position->json());
        position = history.erase(position);
    }
    if (touchesResults || !result.dropped.empty())
        history.moveResultsBehindCalls();
    return result;
}

Reconciliation appendNew(MessageList &history, const Json &messages)
{
    Reconciliation result;
    for (const Json &message : messages.items()) {
        const bool isNew = !history.find(message["id"].string());
        result.listed.push_back({&message, isNew ? Change::Added : Change::None});
        if (isNew)
            history.append(message);
    }
    return result;
}

} // namespace sightglass
