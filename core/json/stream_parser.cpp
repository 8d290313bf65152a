#include "core/json/stream_parser.h"

#include "core/json/same_name.h"
#include "core/json/text.h"
#include "core/json/tokens.h"

#include <algorithm>
#include <cstring>

namespace sightglass {
namespace {

/// Writes the scalars of a text over those of a value with the same containers and keys. It fails on any
/// other text, valid or not, and leaves the value half written.
class Refiller
{
public:
    /// `text` is followed by quotes, so that whatever is read comes to an end.
    explicit Refiller(const char *text)
        : m_text(text)
        , m_cursor(text)
    {
    }

    const char *cursor() const { return m_cursor; }

    /// Starts behind the members that `ends` has, and adds where each of the others ends.
    bool refillMembers(Json &object, std::vector<size_t> &ends)
    {
        if (!ends.empty())
            m_cursor = m_text + ends.back();
        return refillObject(object, ends.size(), [&] { ends.push_back(m_cursor - m_text); });
    }

private:
    bool refill(Json &value)
    {
        if (value.isObject())
            return refillObject(value, 0, [] {});
        if (value.isArray())
            return refillArray(value);
        if (take('"')) {
            value.editString().clear();
            return tokens::takeString(m_cursor, value.editString());
        }
        const std::string_view word(m_cursor, std::strcspn(m_cursor, ",]} \""));
        m_cursor += word.size();
        return tokens::readWord(word, value);
    }

    bool take(char sign)
    {
        while (*m_cursor == ' ')
            ++m_cursor;
        if (*m_cursor != sign)
            return false;
        ++m_cursor;
        return true;
    }

    /// Takes a string if it is `expected`, and has no escapes.
    bool takeSame(std::string_view expected)
    {
        const char *const start = m_cursor;
        if (take('"') && tokens::plainSize(m_cursor) == expected.size() && m_cursor[expected.size()] == '"'
            && isSameName({m_cursor, expected.size()}, expected)) {
            m_cursor += expected.size() + 1;
            return true;
        }
        m_cursor = start;
        return false;
    }

    template <typename Callback>
    bool refillObject(Json &object, size_t first, const Callback &afterMember)
    {
        if (first == 0 && (!take('{') || !object.overriddenMembers().empty()))
            return false;
        std::span<const Json::Member> members = object.members();
        for (size_t position = first; position < members.size(); ++position) {
            const auto &[key, value] = members[position];
            if ((position > 0 && !take(',')) || !takeSame(key) || !take(':'))
                return false;
            if (!value.isString() || !takeSame(value.string())) {
                if (!refill(*object.edit(key)))
                    return false;
                // An object that was shared has been copied.
                members = object.members();
            }
            afterMember();
        }
        return take('}');
    }

    bool refillArray(Json &array)
    {
        if (!take('['))
            return false;
        std::vector<Json> &items = array.editItems();
        for (Json &item : items) {
            if ((&item != items.data() && !take(',')) || !refill(item))
                return false;
        }
        return take(']');
    }

    const char *m_text;
    const char *m_cursor;
};

} // namespace

Result<Json> StreamParser::parse(std::string_view text)
{
    // A longer one is mostly content, which is not worth holding on to.
    constexpr size_t longestKept = 2 << 10;
    if (text.size() > longestKept)
        return Json::parse(text);
    if (m_last.isObject() && refill(text))
        return m_last;
    m_memberEnds.clear();
    Result<Json> json = Json::parse(text);
    m_last = json ? *json : Json();
    return json;
}

bool StreamParser::refill(std::string_view text)
{
    constexpr size_t padding = 2 * sizeof(uint64_t);
    if (m_buffer.size() < text.size() + padding)
        m_buffer.resize(text.size() + padding);
    // The members before the first difference need not be read at all.
    size_t same = 0;
    while (same + sizeof(uint64_t) <= text.size()
           && tokens::wordAt(&text[same]) == tokens::wordAt(&m_buffer[same]))
        same += sizeof(uint64_t);
    while (!m_memberEnds.empty() && m_memberEnds.back() >= same)
        m_memberEnds.pop_back();

    const size_t known = m_memberEnds.empty() ? 0 : m_memberEnds.back();
    const std::string_view rest = text.substr(known);
    char *const end = &m_buffer[known] + rest.copy(&m_buffer[known], rest.size());
    std::fill_n(end, padding, '"');

    uint64_t controls = 0;
    uint64_t allBits = 0;
    for (const char *at = &m_buffer[known]; at < end; at += sizeof(uint64_t)) {
        controls |= tokens::bytesBelow(' ', tokens::wordAt(at));
        allBits |= tokens::wordAt(at);
    }
    if (controls != 0 || ((allBits & tokens::highBits) != 0 && !isValidUtf8(rest)))
        return false;
    Refiller refiller(m_buffer.data());
    return refiller.refillMembers(m_last, m_memberEnds) && refiller.cursor() == end;
}

} // namespace sightglass
