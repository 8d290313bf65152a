#include "tests/fuzz/fuzzer/json_mutator.h"

#include <numeric>

namespace sightglass::fuzz {
namespace {

/// Empty if there is none.
std::string_view objectIn(std::string_view line)
{
    const size_t first = line.find('{');
    const size_t last = line.rfind('}');
    return first < last && last != line.npos ? line.substr(first, last + 1 - first) : std::string_view();
}

void collectValues(const Json &json, std::vector<Json> &values)
{
    values.push_back(json);
    for (const Json &item : json.items())
        collectValues(item, values);
    for (const Json::Member &member : json.members())
        collectValues(member.value, values);
}

} // namespace

std::vector<std::string> linesIn(std::string_view text)
{
    std::vector<std::string> lines;
    while (!text.empty()) {
        const size_t length = std::min(text.find('\n'), text.size() - 1) + 1;
        lines.emplace_back(text.substr(0, length));
        text.remove_prefix(length);
    }
    return lines;
}

JsonMutator::JsonMutator(unsigned seed, std::string_view donorLine)
    : m_random(seed)
{
    const Json donor = Json::parseOrAbsent(objectIn(donorLine));
    // The frame of a recording's line.
    const Json frame = Json::parseOrAbsent(objectIn(donor["data"].string()));
    collectValues(frame.exists() ? frame : donor, m_donors);
}

std::string JsonMutator::mutatedText(std::string_view text)
{
    std::vector<std::string> lines = linesIn(text);
    if (lines.empty())
        return {};
    collectValues(Json::parseOrAbsent(objectIn(lines[below(lines.size())])), m_donors);
    std::string &line = lines[below(lines.size())];
    std::string &other = lines[below(lines.size())];
    const std::string_view object = objectIn(line);
    Json json = Json::parseOrAbsent(object);
    if (json.exists() && below(4) > 0) {
        // An entry's time and link are seldom worth changing.
        mutate(json["data"].isString() && below(8) > 0 ? *json.edit("data") : json);
        line.replace(size_t(object.data() - line.data()), object.size(), json.serialize());
    } else if (below(3) == 0) {
        line.clear();
    } else if (below(2) == 0) {
        line += other;
    } else {
        std::swap(line, other);
    }
    return std::accumulate(lines.begin(), lines.end(), std::string());
}

void JsonMutator::mutate(Json &value)
{
    if (value.isString() && !objectIn(value.string()).empty()) {
        value = mutatedText(value.string());
    } else if (value.size() == 0 || (!value.isArray() && !value.isObject()) || below(12) == 0) {
        value = replacement();
    } else if (value.isArray()) {
        std::vector<Json> &items = value.editItems();
        below(5) == 0 ? items.push_back(Json(items.front())) : mutate(items[below(items.size())]);
    } else if (const std::string key = value.members()[below(value.size())].key; below(8) > 0) {
        mutate(*value.edit(key));
    } else if (const Json donor = replacement(); donor.members().empty()) {
        value.take(key);
    } else {
        const Json::Member &member = donor.members()[below(donor.size())];
        value.set(member.key, member.value);
    }
}

Json JsonMutator::replacement()
{
    static const Json oddities = Json::parseOrAbsent(
        R"([null, true, false, 0, -1, 1.5, 1e308, 4294967296, 9007199254740991, "", "\ud83d", [], {}, [null], [{}]])");
    const Json &donor = m_donors[below(m_donors.size())];
    return donor.exists() && below(2) == 0 ? donor : oddities.at(below(oddities.size()));
}

} // namespace sightglass::fuzz
