#include "core/reducers/held_message.h"

#include "core/json/text.h"

#include <algorithm>
#include <utility>

namespace sightglass {
namespace {

constexpr size_t mostUnindexedCalls = 8;
/// A shorter one takes less room among the rest of its message.
constexpr size_t shortestTextApart = 128;

/// The content, and then the arguments of each call. Null for what is no string.
std::vector<Json *> textsIn(Json &message)
{
    const auto stringIn = [](Json *parent, std::string_view key) {
        return parent && (*parent)[key].isString() ? parent->edit(key) : nullptr;
    };
    std::vector<Json *> texts{stringIn(&message, "content")};
    if (message["toolCalls"].isArray()) {
        for (Json &call : message.edit("toolCalls")->editItems())
            texts.push_back(stringIn(call.edit("function"), "arguments"));
    }
    return texts;
}

void putBack(const std::vector<PagedText> &texts, Json &message)
{
    const std::vector<Json *> places = textsIn(message);
    for (size_t index = 0; index < texts.size(); ++index) {
        if (!texts[index].empty())
            *places.at(index) = texts[index].read();
    }
}

} // namespace

Json HeldMessage::copy() const
{
    if (!m_packed)
        return m_json;
    Json message = Json::parseOrAbsent(m_packed->rest.read());
    putBack(m_packed->texts, message);
    return message;
}

void HeldMessage::assign(Json message)
{
    m_json = std::move(message);
    m_packed.reset();
    m_callIndex.reset();
}

const Json &HeldMessage::call(std::string_view id) const
{
    return json()["toolCalls"].at(positionsOfCall(id).first);
}

Json &HeldMessage::editCall(std::string_view id)
{
    const size_t position = positionsOfCall(id).second;
    return edit().edit("toolCalls")->editItems().at(position);
}

void HeldMessage::addCall(Json call)
{
    if (!json()["toolCalls"].exists())
        m_json.set("toolCalls", Json::array());
    m_json.edit("toolCalls")->append(std::move(call));
}

void HeldMessage::pack(const std::vector<PagedText> &shown)
{
    m_wasPacked = true;
    auto packed = std::make_unique<Packed>();
    const std::vector<Json *> places = textsIn(m_json);
    for (size_t index = 0; index < places.size(); ++index) {
        if (!places[index] || places[index]->string().size() < shortestTextApart)
            continue;
        const Json text = std::exchange(*places[index], "");
        packed->texts.resize(index + 1);
        const bool isShown = index < shown.size() && shown[index] == text.string();
        packed->texts[index] = isShown ? shown[index] : PagedText(text.string());
    }
    const std::string rest = m_json.serialize();
    // Such a message could not be read back as it is.
    if (m_json.depth() >= Json::maxDepth || !isValidUtf8(rest))
        return putBack(packed->texts, m_json);
    packed->rest = rest;
    m_json = Json(m_json["role"]);
    m_packed = std::move(packed);
    m_callIndex.reset();
}

void HeldMessage::unpack() const
{
    m_json = copy();
    m_packed.reset();
}

std::pair<size_t, size_t> HeldMessage::positionsOfCall(std::string_view id) const
{
    const std::span<const Json> calls = json()["toolCalls"].items();
    std::pair found(calls.size(), calls.size());
    if (calls.size() <= mostUnindexedCalls) {
        for (size_t position = 0; position < calls.size(); ++position) {
            if (calls[position]["id"].is(id))
                found = {std::min(found.first, position), position};
        }
        return found;
    }
    if (!m_callIndex)
        m_callIndex = std::make_unique<CallIndex>();
    auto &[index, count] = *m_callIndex;
    for (; count < calls.size(); ++count)
        index.try_emplace(calls[count]["id"].string(), count, count).first->second.second = count;
    const auto *indexed = lookUp(index, id);
    return indexed ? *indexed : found;
}

} // namespace sightglass
