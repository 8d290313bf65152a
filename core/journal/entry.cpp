#include "core/journal/entry.h"

#include "core/json/text.h"

namespace sightglass {

std::string_view headerValue(const Headers &headers, std::string_view name)
{
    for (const auto &[key, value] : headers) {
        if (toLowerAscii(key) == name)
            return value;
    }
    return {};
}

} // namespace sightglass
