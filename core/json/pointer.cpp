#include "core/json/pointer.h"

#include <charconv>

namespace sightglass {
namespace {

bool startsWithEscape(std::string_view text)
{
    return text.starts_with("~0") || text.starts_with("~1");
}

} // namespace

bool isJsonPointer(std::string_view text)
{
    for (size_t tilde = text.find('~'); tilde != std::string_view::npos; tilde = text.find('~', tilde + 1)) {
        if (!startsWithEscape(text.substr(tilde)))
            return false;
    }
    return text.empty() || text.front() == '/';
}

JsonPath splitPointer(std::string_view pointer)
{
    JsonPath path(pointer.empty() || pointer.front() == '/' ? 0 : 1);
    for (size_t at = 0; at < pointer.size(); ++at) {
        if (pointer[at] == '/')
            path.emplace_back();
        else if (startsWithEscape(pointer.substr(at)))
            path.back() += pointer[++at] == '0' ? '~' : '/';
        else
            path.back() += pointer[at];
    }
    return path;
}

std::string pointerOf(const JsonPath &path)
{
    std::string pointer;
    for (const std::string &step : path) {
        pointer += '/';
        for (const char letter : step)
            pointer += letter == '~' ? "~0" : letter == '/' ? "~1" : std::string(1, letter);
    }
    return pointer;
}

std::optional<size_t> indexIn(std::string_view step)
{
    size_t index = 0;
    const auto [end, error] = std::from_chars(step.data(), step.data() + step.size(), index);
    return error == std::errc() && end == step.data() + step.size() ? std::optional(index) : std::nullopt;
}

const Json &childOf(const Json &container, std::string_view step)
{
    return container.isArray() ? container.at(indexIn(step).value_or(container.size())) : container[step];
}

const Json &valueAt(const Json &document, const JsonPath &path)
{
    const Json *value = &document;
    for (const std::string &step : path)
        value = &childOf(*value, step);
    return *value;
}

} // namespace sightglass
