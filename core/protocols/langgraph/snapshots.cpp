#include "core/protocols/langgraph/snapshots.h"

#include "core/events/extension_events.h"
#include "core/protocols/langgraph/langchain.h"

#include <algorithm>
#include <utility>

namespace sightglass::langgraph {
namespace {

bool isReasoningMessage(const Json &message)
{
    return message["role"].is("reasoning");
}

} // namespace

void Snapshots::setValues(const Json &values)
{
    m_state = values;
    if (m_state.isObject())
        m_state.take("__interrupt__");
    if (!values["messages"].isArray()) {
        m_saved = {};
        return;
    }
    m_state.take("messages");
    ++m_valuesCount;

    std::vector<Json> saved;
    saved.reserve(m_saved.size() + 2);
    const auto sources = values["messages"].items();
    m_order.resize(sources.size());
    for (size_t place = 0; place < sources.size(); ++place) {
        if (!m_order[place] || m_order[place]->source != sources[place])
            m_order[place] = &learn(sources[place], place);
        Known &known = *m_order[place];
        known.listedIn = m_valuesCount;
        saved.insert(saved.end(), known.converted.begin(), known.converted.end());
    }
    m_saved = Json::array(std::move(saved));
    std::erase_if(m_unsaved, [this](const Json &message) { return hasBeenSaved(message); });
}

// v3 `values` leave out usage and the reasoning of some providers, and so may a node that replaces a message.
Snapshots::Known &Snapshots::learn(const Json &source, size_t place)
{
    // A list that no reducer looks after may hold messages without ids.
    const std::string id =
        source["id"].string().empty() ? "message-" + std::to_string(place) : source["id"].string();
    Known &known = m_known[id];
    std::vector<Json> converted = toAgUi(source, id);
    if (!converted.empty() && converted.back()["role"].is("assistant")) {
        for (const auto &[index, block] : blocksOf(source))
            reportUnusedBlock(m_output, block);
        Json &message = converted.back();
        Json metadata = known.converted.empty() ? Json() : known.converted.back()["metadata"];
        if (known.usage.exists() && !metadata["usage_metadata"].exists())
            metadata.set("usage_metadata", known.usage);
        for (const auto &[key, value] : message["metadata"].members())
            metadata.set(key, value);
        message.set("metadata", metadata);

        if (converted.size() > 1)
            known.reasoning.assign(converted.begin(), std::prev(converted.end()));
        else
            converted.insert(converted.begin(), known.reasoning.begin(), known.reasoning.end());
    }
    known.source = source;
    if (converted != known.converted)
        known.converted = std::move(converted);
    return known;
}

bool Snapshots::hasBeenSaved(const Json &message) const
{
    if (isSaved(message["id"].string()))
        return true;
    // What is not yet saved can only be among the last messages, and a result is saved under a new id.
    const std::string_view key = message["role"].is("tool") ? "toolCallId" : "id";
    const auto all = saved();
    const auto found = std::find_if(all.rbegin(), all.rend(), [&](const Json &each) {
        return each[key] == message[key] || each["role"].is("user");
    });
    return found != all.rend() && (*found)[key] == message[key];
}

void Snapshots::mergeState(const Json &keys)
{
    for (const auto &[key, value] : keys.members()) {
        if (key != "messages")
            m_state.set(key, value);
    }
    flushState();
}

void Snapshots::noteUnsaved(const Json &message)
{
    m_unsaved.push_back(message);
    noteChange();
}

void Snapshots::noteStreamed(const std::string &id, const std::vector<Json> &messages, const Json &usage)
{
    Known &known = m_known[id];
    known.usage = usage;
    known.reasoning.clear();
    std::ranges::copy_if(messages, std::back_inserter(known.reasoning), isReasoningMessage);
    for (const Json &message : messages)
        noteUnsaved(message);
}

void Snapshots::forgetSent()
{
    m_state = m_saved = m_sentState = m_sentMessages = {};
    ++m_valuesCount;
}

void Snapshots::flush(Keep keep)
{
    flushState();
    if (!m_saved.exists())
        return;
    m_messagesAreStale |=
        std::erase_if(m_unsaved,
                      [keep](const Json &message) {
                          return keep == Keep::None || (keep == Keep::Typed && !message["role"].is("user"));
                      })
        > 0;
    Json messages = m_saved;
    for (const Json &message : m_unsaved)
        messages.append(message);
    if (m_messagesAreStale || messages != m_sentMessages)
        sendMessages(std::move(messages));
}

void Snapshots::sendMessages(Json messages)
{
    // A summary, or the turns of another client, may come in front of messages that are already held.
    m_output.sendUnchecked(
        EventType::MessagesSnapshot,
        {{"messages", messages}, {"metadata", extension::marked(extension::Mark::InOrder)}});
    m_sentMessages = std::move(messages);
    m_messagesAreStale = false;
}

void Snapshots::flushState()
{
    if (m_state.exists() && m_state != m_sentState)
        m_output.send(EventType::StateSnapshot, {{"snapshot", m_state}});
    m_sentState = m_state;
}

bool Snapshots::isSaved(std::string_view messageId) const
{
    const Known *known = lookUp(m_known, messageId);
    return known && m_valuesCount > 0 && known->listedIn == m_valuesCount;
}

} // namespace sightglass::langgraph
