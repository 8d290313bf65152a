#include "core/protocols/langgraph/message_reducer.h"

#include "core/protocols/langgraph/langchain.h"

#include <algorithm>
#include <ranges>

namespace sightglass::langgraph {
namespace {

/// Equal for messages that say the same, however their calls' arguments are spaced.
std::string contentKeyOf(const Json &message)
{
    Json key = Json::array({message["role"], message["content"]});
    for (const Json &call : message["toolCalls"].items()) {
        const std::string &arguments = call["function"]["arguments"].string();
        const Json parsed = Json::parseOrAbsent(arguments.empty() ? "{}" : arguments);
        key.append(Json::array({call["function"]["name"], parsed.exists() ? parsed : arguments}));
    }
    return key.serialize();
}

bool hasOwnId(const Json &source)
{
    return !source["id"].string().empty();
}

} // namespace

void MessageReducer::beginRun(const std::string &key)
{
    m_runKey = key;
    m_unsavedCount = 0;
    m_unreturnedByContent.clear();
}

void MessageReducer::add(std::span<const Json> messages)
{
    catchUp();
    bool needsSnapshot = false;
    std::vector<std::pair<Json, std::vector<Json>>> converted;
    for (const Json &source : messages) {
        if (isRemoval(source))
            needsSnapshot |= remove(source["id"].string());
        else if (auto parts = toAgUi(source, m_runKey + "-returned-" + std::to_string(++m_mintedCount));
                 !parts.empty())
            converted.emplace_back(source, std::move(parts));
    }

    // From the last, since what comes before a message that is held is history that we have missed.
    size_t newCount = 0;
    auto following = m_messages.end();
    for (const auto &[source, parts] : converted | std::views::reverse) {
        if (const auto held = find(parts.back(), hasOwnId(source)); held != m_messages.end()) {
            following = held;
            if (contentKeyOf(*held) == contentKeyOf(parts.back()))
                continue;
            const Json id = (*held)["id"];
            (*held = parts.back()).set("id", id);
            needsSnapshot = true;
        } else if (following == m_messages.end()) {
            ++newCount;
        } else {
            for (const Json &part : parts | std::views::reverse)
                following = insert(following, part);
            needsSnapshot = true;
        }
    }

    // Events cost nothing in a long thread, but only a snapshot can change other turns.
    const auto added = std::span(converted).last(newCount);
    needsSnapshot |= std::ranges::any_of(added, [&](const auto &each) {
        const Json &message = each.second.back();
        return message["role"].is("system")
            || (message["role"].is("user") && (added.size() > 1 || !message["content"].isString()));
    });
    for (const auto &[source, parts] : added) {
        if (!needsSnapshot)
            stream(source, parts.back());
        for (const Json &part : parts)
            insert(m_messages.end(), part);
        if (!hasOwnId(source))
            m_unnamedByContent[contentKeyOf(parts.back())] = parts.back()["id"].string();
    }
    if (needsSnapshot)
        m_snapshots.sendMessages(Json::array({m_messages.begin(), m_messages.end()}));
    m_unsavedCount = m_snapshots.unsaved().size();
}

void MessageReducer::catchUp()
{
    if (m_savedVersion != m_snapshots.version() && !m_snapshots.saved().empty()) {
        m_savedVersion = m_snapshots.version();
        remove(std::string(removeAll));
        for (const Json &message : m_snapshots.saved())
            insert(m_messages.end(), message);
    }
    for (; m_unsavedCount < m_snapshots.unsaved().size(); ++m_unsavedCount) {
        const Json &message = m_snapshots.unsaved()[m_unsavedCount];
        insert(m_messages.end(), message);
        m_unreturnedByContent[contentKeyOf(message)] = message["id"].string();
    }
}

bool MessageReducer::remove(const std::string &id)
{
    if (id == removeAll) {
        m_messages.clear();
        m_places.clear();
        return true;
    }
    const auto place = placeOf(m_aliases, id);
    if (place == m_messages.end())
        return false;
    auto first = place;
    while (first != m_messages.begin() && (*std::prev(first))["role"].is("reasoning"))
        --first;
    const auto after = std::next(place);
    std::for_each(first, after, [this](const Json &message) { m_places.erase(message["id"].string()); });
    m_messages.erase(first, after);
    return true;
}

MessageReducer::Place MessageReducer::find(const Json &message, bool hasId)
{
    const std::string content = contentKeyOf(message);
    auto place = placeOf(m_aliases, message["id"].string());
    if (place == m_messages.end())
        place = message["role"].is("tool") ? placeOf(m_resultsByCall, message["toolCallId"].string())
                                           : placeOf(m_unreturnedByContent, content);
    if (place == m_messages.end() && hasId)
        place = placeOf(m_unnamedByContent, content);
    if (place == m_messages.end())
        return place;

    m_aliases[message["id"].string()] = (*place)["id"].string();
    // Each stands for one message, though another may say the same.
    for (StringMap<std::string> *ids : {&m_unreturnedByContent, &m_unnamedByContent}) {
        if (placeOf(*ids, content) == place)
            ids->erase(content);
    }
    if (!hasId)
        m_unnamedByContent[content] = (*place)["id"].string();
    return place;
}

MessageReducer::Place MessageReducer::placeOf(const StringMap<std::string> &ids, const std::string &key)
{
    const std::string *id = lookUp(ids, key);
    const Place *place = id ? lookUp(m_places, *id) : nullptr;
    return place ? *place : m_messages.end();
}

MessageReducer::Place MessageReducer::insert(Place before, const Json &message)
{
    const std::string &id = message["id"].string();
    if (const Place *held = lookUp(m_places, id))
        return *held;
    // Some models number their calls from one in every turn.
    for (const Json &call : message["toolCalls"].items())
        m_resultsByCall.erase(call["id"].string());
    if (message["role"].is("tool"))
        m_resultsByCall[message["toolCallId"].string()] = id;
    m_aliases[id] = id;
    return m_places[id] = m_messages.insert(before, message);
}

void MessageReducer::stream(const Json &source, const Json &message)
{
    Json named = source;
    named.set("id", message["id"]);
    if (message["role"].is("tool"))
        m_live.addResult(message["toolCallId"].string(), named);
    else if (message["role"].is("user"))
        m_live.addUserText(message);
    else
        m_live.addWhole(named);
}

} // namespace sightglass::langgraph
