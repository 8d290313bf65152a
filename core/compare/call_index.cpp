#include "core/compare/call_index.h"

#include "core/approvals/doubled_keys.h"
#include "core/json/text.h"

namespace sightglass {

Json callOf(const Row &toolRow)
{
    const std::string text = toolRow.text.read();
    const Json parsed = trimmed(text).empty() ? Json::object() : Json::parseOrAbsent(text);
    return Json::object({{"tool", toolRow.as<ToolRow>()->name},
                         {"arguments", parsed.exists() ? withEveryValue(parsed) : text}});
}

CallIndex::CallIndex(std::span<const Row> rows)
{
    // A short id, such as "1", may well be a value that means something else.
    constexpr size_t shortestId = 6;
    for (const Row &row : rows) {
        if (const auto *call = row.as<ToolRow>(); call && call->callId.size() >= shortestId)
            m_rows[call->callId] = &row;
    }
}

Json CallIndex::resolve(const Json &data) const
{
    if (const Row *const *row = lookUp(m_rows, data.string()))
        return callOf(**row);
    Json resolved = data;
    for (size_t index = 0; index < data.items().size(); ++index)
        resolved.exchange(index, resolve(data.at(index)));
    for (const auto &[key, value] : data.members())
        resolved.set(key, resolve(value));
    return resolved;
}

} // namespace sightglass
