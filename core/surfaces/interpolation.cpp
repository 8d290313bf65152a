#include "core/surfaces/interpolation.h"

#include "core/json/text.h"
#include "core/surfaces/limits.h"

namespace sightglass::a2ui {
namespace {

/// Each reader consumes what it has read, and gives an absent value for what it cannot.
class Parser
{
public:
    explicit Parser(std::string_view text)
        : m_rest(text)
    {
    }

    std::string_view rest() const { return m_rest; }

    Json expression(int depth = 0)
    {
        if (depth > limits::depth)
            return {};
        if (take("${")) {
            const Json inner = expression(depth + 1);
            return take("}") ? inner : Json();
        }
        if (m_rest.starts_with('\'') || m_rest.starts_with('"'))
            return quoted();
        const std::string_view name = word();
        if (take("("))
            return call(name, depth);
        const Json literal = Json::parseOrAbsent(name);
        return literal.exists() ? literal : Json::object({{"@path", name}});
    }

private:
    bool take(std::string_view token)
    {
        m_rest.remove_prefix(std::min(m_rest.find_first_not_of(" \t\r\n"), m_rest.size()));
        const bool isNext = m_rest.starts_with(token);
        m_rest.remove_prefix(isNext ? token.size() : 0);
        return isNext;
    }

    std::string_view word()
    {
        const std::string_view taken = m_rest.substr(0, m_rest.find_first_of("(){},:"));
        m_rest.remove_prefix(taken.size());
        return trimmed(taken);
    }

    Json quoted()
    {
        std::string text;
        for (size_t at = 1; at < m_rest.size(); ++at) {
            if (m_rest[at] == m_rest.front()) {
                m_rest.remove_prefix(at + 1);
                return text;
            }
            const bool isEscape = m_rest[at] == '\\' && at + 1 < m_rest.size();
            const char letter = m_rest[isEscape ? ++at : at];
            text += isEscape && letter == 'n' ? '\n' : isEscape && letter == 't' ? '\t' : letter;
        }
        return {};
    }

    Json call(std::string_view name, int depth)
    {
        Json arguments = Json::object();
        while (!take(")")) {
            const std::string_view key = word();
            const Json value = take(":") ? expression(depth + 1) : Json();
            if (!value.exists())
                return {};
            arguments.set(key, value);
            take(",");
        }
        return Json::object({{"@call", name}, {"args", arguments}});
    }

    std::string_view m_rest;
};

} // namespace

std::vector<Json> interpolationParts(std::string_view text)
{
    std::vector<Json> parts;
    for (size_t start = text.find("${"); start != std::string_view::npos; start = text.find("${")) {
        if (start > 0 && text[start - 1] == '\\') {
            parts.emplace_back(std::string(text.substr(0, start - 1)) + "${");
            text.remove_prefix(start + 2);
            continue;
        }
        Parser parser(text.substr(start));
        Json expression = parser.expression();
        if (!expression.exists())
            break;
        parts.emplace_back(text.substr(0, start));
        parts.push_back(std::move(expression));
        text = parser.rest();
    }
    parts.emplace_back(text);
    return parts;
}

} // namespace sightglass::a2ui
