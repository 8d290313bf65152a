#include "core/surfaces/data_model.h"

#include "core/json/patch.h"
#include "core/json/pointer.h"
#include "core/json/text.h"
#include "core/surfaces/limits.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace sightglass::a2ui {
namespace {

/// Unlike in a JSON Pointer, no key is empty.
JsonPath segmentsOf(std::string_view path)
{
    JsonPath segments = splitPointer(path);
    std::erase(segments, "");
    return segments;
}

bool isOrBecomesList(const Json &container, Parents parents)
{
    return container.isArray() || (!container.isObject() && parents == Parents::ListsForNumbers);
}

/// Looks the whole way down before anything is written, so that a refusal changes nothing.
Result<> checkWritable(const Json &model, std::span<const std::string> segments, Parents parents)
{
    if (std::ssize(segments) > limits::depth)
        return Error{"has more than " + std::to_string(limits::depth) + " segments"};
    const Json *container = &model;
    for (const std::string &segment : segments) {
        const std::optional<size_t> index = indexIn(segment);
        if (container->isArray() && !index)
            return Error{"names " + inQuotes(segment) + " in a list"};
        if (isOrBecomesList(*container, parents) && index > limits::arrayIndex)
            return Error{"has an index above " + std::to_string(limits::arrayIndex)};
        container = &childOf(*container, segment);
    }
    return {};
}

/// Through Json::exchange(), so that each container goes on knowing its weight.
void write(Json &target, std::span<const std::string> segments, Json value, Parents parents)
{
    const std::string &segment = segments.front();
    const auto rest = segments.subspan(1);
    std::optional<size_t> position = indexIn(segment);
    if (position && isOrBecomesList(target, parents)) {
        while (target.items().size() <= *position)
            target.insertItem(target.items().size(), nullptr);
    } else if (rest.empty() && !value.exists()) {
        target.take(segment);
        return;
    } else {
        if (!target[segment].exists())
            target.insert(target.members().size(), segment, nullptr);
        position = target.positionOf(segment);
    }
    Json child = target.exchange(position.value(), nullptr);
    if (rest.empty())
        child = value.exists() ? std::move(value) : nullptr;
    else
        write(child, rest, std::move(value), parents);
    target.exchange(position.value(), std::move(child));
}

} // namespace

std::string absolutePath(std::string_view path, std::string_view scope)
{
    while (path.ends_with('/') && path != "/")
        path.remove_suffix(1);
    if (path.starts_with('/'))
        return std::string(path == "/" ? "" : path);
    if (path.starts_with("./"))
        path.remove_prefix(2);
    return path.empty() || path == "." ? std::string(scope) : std::string(scope).append("/").append(path);
}

bool covers(std::string_view outer, std::string_view inner)
{
    return inner.starts_with(outer) && (inner.size() == outer.size() || inner[outer.size()] == '/');
}

const Json &valueAt(const Json &model, std::string_view path)
{
    return sightglass::valueAt(model, segmentsOf(path));
}

Result<> writeAt(Json &model, std::string_view path, Json value, Parents parents)
{
    const JsonPath segments = segmentsOf(path);
    if (const Result<> writable = checkWritable(model, segments, parents); !writable)
        return Error{"the path " + inQuotes(path) + ' ' + writable.error().message};
    if (segments.empty())
        model = value.exists() ? std::move(value) : Json::object();
    else if (value.exists() || valueAt(model, path).exists())
        write(model, segments, std::move(value), parents);
    return {};
}

bool isPastLimits(const Json &model, std::string_view path, const Json &value, Parents parents,
                  size_t weightBeside)
{
    const JsonPath segments = segmentsOf(path);
    size_t added = value.weight();
    const Json *held = &model;
    for (const std::string &segment : segments) {
        // A list is filled with nulls up to the index.
        if (const size_t index = indexIn(segment).value_or(0);
            isOrBecomesList(*held, parents) && index <= limits::arrayIndex && index > held->size())
            added += (index - held->size()) * Json(nullptr).weight();
        held = &childOf(*held, segment);
    }
    const bool isTooLarge =
        added > held->weight() && weightBeside + model.weight() + added - held->weight() > maxPatchedWeight;
    return value.exists() && (isTooLarge || value.depth() > maxPatchedDepth - limits::depth);
}

std::string displayText(const Json &value)
{
    const std::optional<double> number = value.toDouble();
    if (!number)
        return value.hasValue() ? value.toText() : std::string();
    if (*number == 0)
        return "0";
    const bool isPlain = std::abs(*number) >= 1e-6 && std::abs(*number) < 1e21;
    std::array<char, 64> buffer{};
    const auto written = std::to_chars(buffer.data(), buffer.data() + buffer.size(), *number,
                                       isPlain ? std::chars_format::fixed : std::chars_format::scientific);
    std::string text(buffer.data(), written.ptr);
    if (const size_t padding = text.find("e-0"); padding != std::string::npos)
        text.erase(padding + 2, 1);
    return text;
}

} // namespace sightglass::a2ui
