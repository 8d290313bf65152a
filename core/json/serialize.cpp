#include "core/json/json.h"
#include "core/json/tokens.h"

namespace sightglass {
namespace {

void writeUnit(std::string &out, unsigned unit)
{
    constexpr std::string_view hex = "0123456789abcdef";
    out += "\\u";
    for (int shift = 12; shift >= 0; shift -= 4)
        out += hex[(unit >> shift) & 0xF];
}

constexpr unsigned char surrogateLead = 0xED;

/// How many bytes come before one that may need an escape.
size_t plainSizeOf(std::string_view text)
{
    const auto needsCare = [](uint64_t word) {
        return tokens::bytesBelow(' ', word) | tokens::bytesEqualTo('"', word)
             | tokens::bytesEqualTo('\\', word) | tokens::bytesEqualTo(surrogateLead, word);
    };
    size_t size = 0;
    for (; size + sizeof(uint64_t) <= text.size(); size += sizeof(uint64_t)) {
        if (const uint64_t found = needsCare(tokens::wordAt(&text[size])))
            return size + std::countr_zero(found) / 8;
    }
    for (; size < text.size(); ++size) {
        const auto byte = static_cast<unsigned char>(text[size]);
        if (byte < ' ' || byte == '"' || byte == '\\' || byte == surrogateLead)
            break;
    }
    return size;
}

void writeString(std::string &out, std::string_view text)
{
    constexpr std::string_view special = "\"\\\b\f\n\r\t";
    constexpr std::string_view escapes = "\"\\bfnrt";
    const auto byteAt = [&](size_t index) { return static_cast<unsigned char>(text[index]); };

    out += '"';
    for (;;) {
        const size_t plain = plainSizeOf(text);
        out += text.substr(0, plain);
        text.remove_prefix(plain);
        if (text.empty())
            break;
        size_t used = 1;
        if (const size_t which = special.find(text.front()); which != std::string_view::npos) {
            out += '\\';
            out += escapes[which];
        } else if (byteAt(0) != surrogateLead) {
            writeUnit(out, byteAt(0));
        } else if (text.size() >= 3 && byteAt(1) >= 0xA0) {
            writeUnit(out, 0xD000 | ((byteAt(1) & 0x3F) << 6) | (byteAt(2) & 0x3F));
            used = 3;
        } else {
            out += text.front();
        }
        text.remove_prefix(used);
    }
    out += '"';
}

class Writer
{
public:
    Writer(Json::Layout layout, size_t room)
        : m_indented(layout == Json::Layout::Indented)
    {
        m_out.reserve(room);
    }

    std::string take() { return std::move(m_out); }

    void write(const Json &json)
    {
        switch (json.type()) {
        case Json::Type::Absent:
        case Json::Type::Null:
            m_out += "null";
            break;
        case Json::Type::Bool:
            m_out += json.isTrue() ? "true" : "false";
            break;
        case Json::Type::Number:
            m_out += json.digits();
            break;
        case Json::Type::String:
            writeString(m_out, json.string());
            break;
        case Json::Type::Array:
            writeList(json.items(), "[]");
            break;
        case Json::Type::Object:
            writeList(json.members(), "{}");
            break;
        }
    }

private:
    void write(const Json::Member &member)
    {
        writeString(m_out, member.key);
        m_out += ':';
        if (m_indented)
            m_out += ' ';
        write(member.value);
    }

    template <typename T>
    void writeList(std::span<const T> elements, std::string_view brackets)
    {
        m_out += brackets.front();
        ++m_depth;
        for (const T &element : elements) {
            if (&element != elements.data())
                m_out += ',';
            breakLine();
            write(element);
        }
        --m_depth;
        if (!elements.empty())
            breakLine();
        m_out += brackets.back();
    }

    void breakLine()
    {
        if (m_indented)
            m_out.append(1, '\n').append(m_depth * 2, ' ');
    }

    std::string m_out;
    size_t m_depth = 0;
    bool m_indented;
};

} // namespace

std::string Json::serialize(Layout layout) const
{
    // Enough for most events, which would otherwise grow three times.
    constexpr size_t usualObjectSize = 120;
    Writer writer(layout, size() > 1 ? usualObjectSize : 0);
    writer.write(*this);
    return writer.take();
}

} // namespace sightglass
