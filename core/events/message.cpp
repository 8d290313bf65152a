#include "core/events/message.h"

#include "core/json/text.h"

namespace sightglass {

std::string textOf(const Json &content)
{
    std::string text = content.string();
    for (const Json &part : content.items()) {
        if (part["type"].is("text"))
            text += part["text"].string();
    }
    return text;
}

bool sameArguments(std::string_view first, std::string_view second)
{
    if (first == second)
        return true;
    const auto parsed = [](std::string_view text) {
        return trimmed(text).empty() ? Json::object() : Json::parseOrAbsent(text);
    };
    const Json value = parsed(first);
    return value.exists() && value == parsed(second);
}

} // namespace sightglass
