#include "core/compare/ignored.h"

#include "core/compare/produced_ids.h"
#include "core/json/text.h"

#include <algorithm>

namespace sightglass {
namespace {

const QRegularExpression &timestamp()
{
    static const QRegularExpression pattern(
        R"(\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)");
    return pattern;
}

/// What a journal has in place of a secret, which is another in every recording.
const QRegularExpression &standIn()
{
    static const QRegularExpression pattern(R"(\*\*\*-+[ju]?[0-9a-f]{8})");
    return pattern;
}

/// Unix seconds or milliseconds between 2017 and 2065.
bool isUnixTime(const Json &value)
{
    const double number = value.toDouble().value_or(0);
    return (number > 1.5e9 && number < 3e9) || (number > 1.5e12 && number < 3e12);
}

Json canonical(const Json &data, const Ignored &ignored)
{
    if (data.isString())
        return ignored.strip(data.string());
    if (ignored.has(Ignored::Aspect::Timestamps) && isUnixTime(data))
        return "<time>";
    if (const std::optional<int64_t> whole = data.toInteger())
        return *whole;
    if (data.isArray()) {
        Json items = Json::array();
        for (const Json &item : data.items())
            items.append(canonical(item, ignored));
        return items;
    }
    if (!data.isObject())
        return data;
    std::vector<Json::Member> members;
    for (const auto &[key, value] : data.members()) {
        if (std::ranges::count(ignored.keys, key) == 0)
            members.push_back({ignored.strip(key), canonical(value, ignored)});
    }
    // Keys that are ignored have become alike. Their values put them in order, and a number tells them apart.
    std::ranges::sort(members, [](const Json::Member &one, const Json::Member &other) {
        return one.key != other.key ? one.key < other.key : one.value.serialize() < other.value.serialize();
    });
    Json object = Json::object();
    for (const auto &[key, value] : members)
        object.set(object[key].exists() ? key + ' ' + std::to_string(object.size() + 1) : key, value);
    return object;
}

} // namespace

std::string Ignored::strip(std::string_view text) const
{
    constexpr size_t shortestIgnored = 12;
    if (patterns.isEmpty() && text.size() < shortestIgnored)
        return toValidUtf8(text);
    QString stripped = QString::fromStdString(toValidUtf8(text)).replace(standIn(), "***");
    for (const QRegularExpression &pattern : patterns)
        stripped.replace(pattern, "<ignored>");
    if (has(Aspect::Timestamps))
        stripped.replace(timestamp(), "<time>");
    return pairedIds ? pairedIds->rename(stripped.toStdString()) : stripped.toStdString();
}

std::string Ignored::stripData(const Json &data) const
{
    constexpr size_t longestLine = 60;
    const Json stripped = canonical(data, *this);
    std::string line = stripped.toText();
    return line.size() <= longestLine ? line : stripped.toText(Json::Layout::Indented);
}

} // namespace sightglass
