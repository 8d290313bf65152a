#include "core/events/call_arguments.h"

#include "core/json/json.h"
#include "core/json/text.h"

#include <utility>

namespace sightglass {

size_t CallArguments::append(std::string_view delta)
{
    const std::optional<size_t> closing = m_complete ? 0 : m_scanner.scan(delta);
    const size_t taken = closing.value_or(delta.size());
    m_complete = closing.has_value();
    appendText(m_text, delta.substr(0, taken));
    if (taken > 0)
        m_delivered = m_text.size();
    if (taken < delta.size())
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
    for (std::optional<size_t> size; (size = scanner.scan(text.substr(start))); start += *size) {
        if (Json::parseOrAbsent(text.substr(start, *size)) != first)
            return false;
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
