#include "core/events/call_arguments.h"

#include "core/json/json.h"
#include "core/json/text.h"

#include <utility>

namespace sightglass {

size_t CallArguments::append(std::string_view delta)
{
    size_t taken = 0;
    while (!m_complete && taken < delta.size())
        m_complete = m_scanner.scan(delta[taken++]);
    appendText(m_text, delta.substr(0, taken));
    if (taken > 0)
        m_delivered = m_text.size();
    appendText(m_text, delta.substr(taken));
    return taken;
}

bool CallArguments::holdsRepeat() const
{
    const std::string_view text = m_text;
    if (m_delivered == text.size())
        return false;
    const Json first = Json::parseOrAbsent(text.substr(0, m_delivered));
    JsonScanner scanner;
    size_t start = m_delivered;
    for (size_t end = start; end < text.size();) {
        if (!scanner.scan(text[end++]))
            continue;
        if (Json::parseOrAbsent(text.substr(start, end - start)) != first)
            return false;
        start = end;
    }
    return first.isObject() && start > m_delivered && trimmed(text.substr(start)).empty();
}

std::string CallArguments::release()
{
    return m_text.substr(std::exchange(m_delivered, m_text.size()));
}

bool CallArguments::isJson() const
{
    return Json::parseOrAbsent(m_text).exists();
}

} // namespace sightglass
