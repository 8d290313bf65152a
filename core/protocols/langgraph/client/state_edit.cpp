#include "core/protocols/langgraph/client/state_edit.h"

#include "core/clients/messages.h"
#include "core/format_message.h"
#include "core/json/patch.h"
#include "core/json/string_map.h"
#include "core/json/text.h"
#include "core/protocols/langgraph/langchain.h"

#include <algorithm>
#include <array>

namespace sightglass::langgraph {
namespace {

constexpr auto editableMembers = std::to_array<std::string_view>(
    {"type", "role", "id", "name", "content", "tool_calls", "tool_call_id", "status"});

/// Calls stand in `tool_calls` alone, so that there is one place to change them.
Json editableContentOf(Json content)
{
    if (!content.isArray())
        return content;
    std::erase_if(content.editItems(), repeatsACall);
    const bool isPlain = content.size() == 0 || (content.size() == 1 && isText(content.at(0)));
    return isPlain ? plainTextOf(content) : content;
}

Json editableMessageOf(const Json &message)
{
    if (!message["content"].exists())
        return message;
    Json editable = Json::object();
    for (const std::string_view key : editableMembers) {
        if (key == "content")
            editable.set(key, editableContentOf(message[key]));
        else if (message[key].hasValue() && message[key] != Json::array())
            editable.set(key, message[key]);
    }
    return editable;
}

/// `edited` with what the editor left out of `saved`, but for the copies of its old content and calls. From
/// those, LangChain would bring back a call that was taken away.
Json mergedMessage(Json saved, const Json &edited)
{
    if (editableMessageOf(saved) == edited)
        return saved;
    for (const std::string_view key : editableMembers)
        saved.take(key);
    saved.take("content_blocks");
    if (saved["additional_kwargs"].isObject())
        saved.edit("additional_kwargs")->take("tool_calls");
    if (saved["response_metadata"].isObject() && !edited["content"].isArray())
        saved.edit("response_metadata")->take("output_version");
    for (const auto &[key, value] : edited.members())
        saved.set(key, value);
    return saved;
}

Json removalOf(std::string_view id)
{
    // Python takes nothing for a message that has no content.
    return Json::object({{"type", "remove"}, {"id", id}, {"content", ""}});
}

Json overwriting(const Json &value)
{
    return Json::object({{"__overwrite__", value}});
}

/// For no reducer or one that replaces, for one that appends, and for any other.
std::vector<Json> writesFor(const Json &saved, const Json &wanted)
{
    std::vector<Json> writes{wanted};
    const auto items = wanted.items();
    if (saved.size() < items.size() && std::ranges::equal(saved.items(), items.first(saved.size())))
        writes.push_back(Json::array({items.begin() + std::ptrdiff_t(saved.size()), items.end()}));
    writes.push_back(overwriting(wanted));
    return writes;
}

/// The usual reducer replaces a message by its id, and appends one that it does not know.
Result<std::vector<Json>> writesForMessages(const Json &saved, const Json &wanted)
{
    StringMap<size_t> places;
    for (size_t place = 0; place < saved.size(); ++place)
        places.emplace(saved.at(place)["id"].string(), place);
    if (places.contains("") || !wanted.isArray())
        return writesFor(saved, wanted);

    Json all = Json::array();
    Json changed = Json::array();
    StringSet kept;
    std::vector<size_t> order;
    for (Json message : wanted.items()) {
        if (!message["content"].exists() || (!message["type"].isString() && !message["role"].isString()))
            return Error{formatMessage(QObject::tr("Each message needs a \"type\" and a \"content\"."))};
        if (message["id"].string().empty())
            message.set("id", newId());
        const std::string id = message["id"].string();
        if (!kept.insert(id).second)
            return Error{formatMessage(QObject::tr("Two messages have the id %1. A new one can go without."),
                                       inQuotes(id))};
        const size_t *place = lookUp(places, id);
        order.push_back(place ? *place : saved.size());
        all.append(place ? mergedMessage(saved.at(*place), message) : message);
        if (!place || all.items().back() != saved.at(*place))
            changed.append(all.items().back());
    }
    for (const Json &message : saved.items()) {
        if (!kept.contains(message["id"].string()))
            changed.append(removalOf(message["id"].string()));
    }
    if (!std::ranges::is_sorted(order)) {
        changed = all;
        changed.insertItem(0, removalOf(removeAll));
    }
    return std::vector{changed, all, overwriting(all)};
}

/// What a message says, however the server has come to spell it.
Json gistOf(const Json &message)
{
    const Json plain = plainMessage(message);
    Json gist = Json::array({roleOf(plain), plainTextOf(plain["content"]), plain["tool_call_id"].string()});
    for (const Json &call : plain["tool_calls"].items())
        gist.append(Json::object({{"name", call["name"]}, {"args", call["args"]}}));
    return gist;
}

bool isAsWanted(std::string_view key, const Json &value, const Json &wanted)
{
    if (key == "messages")
        return std::ranges::equal(value.items(), wanted.items(), {}, gistOf, gistOf);
    return value == wanted || (!value.hasValue() && !wanted.hasValue());
}

bool answersLastCalls(const Json &saved, const Json &wanted)
{
    const auto calls = saved.at(saved.size() - 1)["tool_calls"].items();
    return !calls.empty() && std::ranges::all_of(calls, [&](const Json &call) {
        return std::ranges::any_of(
            wanted.items(), [&](const Json &message) { return message["tool_call_id"] == call["id"]; });
    });
}

} // namespace

Result<Json> savedStateIn(const Reply &reply, const std::string &checkpoint)
{
    if (!reply.isOk() && !reply.isNotFound())
        return Error{reply.failure().message};
    // For an unknown id the server makes up an empty state, which has no time.
    const Json state = reply.json();
    if (state["created_at"].isString())
        return state;
    return Error{formatMessage(QObject::tr("The server has no checkpoint %1 in this thread, "
                                           "so nothing was run. It may have restarted."),
                               inQuotes(checkpoint))};
}

Json editableStateOf(const Json &values)
{
    Json state = values;
    if (state["messages"].isArray()) {
        for (Json &message : state.edit("messages")->editItems())
            message = editableMessageOf(message);
    }
    return state;
}

Result<StateEdit> StateEdit::of(const Json &values, const Json &patch)
{
    const Json shown = editableStateOf(values);
    StateEdit edit;
    edit.m_wanted = shown;
    if (const std::optional<PatchFailure> failure = applyPatch(edit.m_wanted, patch))
        return Error{formatMessage(QObject::tr("The edit does not fit the state. %1"), failure->message)};
    if (!edit.m_wanted.isObject())
        return Error{formatMessage(QObject::tr("The state must be a JSON object."))};
    // A key cannot be removed from a graph, only emptied.
    for (const auto &[key, value] : shown.members()) {
        if (!edit.m_wanted[key].exists())
            edit.m_wanted.set(key, value.isArray() ? Json::array() : nullptr);
    }
    for (const auto &[key, wanted] : edit.m_wanted.members()) {
        if (wanted == shown[key])
            continue;
        Result<std::vector<Json>> writes =
            key == "messages" ? writesForMessages(values[key], wanted) : writesFor(values[key], wanted);
        if (!writes)
            return writes.error();
        edit.m_writes[key] = std::move(*writes);
    }
    edit.m_answersCalls = answersLastCalls(shown["messages"], edit.m_wanted["messages"]);
    return edit;
}

Json StateEdit::update() const
{
    Json update = Json::object();
    for (const auto &[key, writes] : m_writes)
        update.set(key, writes.front());
    return update;
}

Result<bool> StateEdit::isMetBy(const Json &values)
{
    bool isMet = true;
    for (auto &[key, writes] : m_writes) {
        if (isAsWanted(key, values[key], m_wanted[key]))
            continue;
        if (writes.size() == 1)
            return Error{formatMessage(QObject::tr("The graph does not take that value for %1. Its state may "
                                                   "have no such key, or a reducer that changes it."),
                                       inQuotes(key))};
        writes.erase(writes.begin());
        isMet = false;
    }
    return isMet;
}

} // namespace sightglass::langgraph
