#include "ui/markdown/extensions.h"

#include "core/json/text.h"

#include <QCoreApplication>

#include <array>

namespace sightglass {
namespace {

constexpr size_t longestMark = 80;

bool beginsInAnyCase(std::string_view text, std::string_view start)
{
    return QByteArrayView(text.substr(0, start.size())).compare(QByteArrayView(start), Qt::CaseInsensitive)
        == 0;
}

} // namespace

size_t tagLength(std::string_view text, std::string_view name)
{
    if (!text.starts_with('<') || !beginsInAnyCase(text.substr(1), name))
        return 0;
    const size_t nameEnd = name.size() + 1;
    const size_t end = text.substr(0, longestMark).find_first_of("<>", nameEnd);
    const bool isTag = end != std::string_view::npos && text[end] == '>'
                    && (end == nameEnd || text[nameEnd] == ' ' || text[nameEnd] == '/');
    return isTag ? end + 1 : 0;
}

std::string_view footnoteLabelAt(std::string_view text)
{
    const size_t end = text.starts_with("[^") ? text.substr(0, longestMark).find_first_of("[] \t\r\n", 2)
                                              : std::string_view::npos;
    return end != std::string_view::npos && text[end] == ']' ? text.substr(2, end - 2) : std::string_view();
}

std::optional<AlertMark> alertAt(std::string_view text)
{
    using enum Container::Alert;
    struct Known {
        Container::Alert alert;
        std::string_view mark;
        const char *title;
    };
    constexpr auto known = std::to_array<Known>({
        {Note, "[!NOTE]", QT_TRANSLATE_NOOP("Alert", "Note")},
        {Tip, "[!TIP]", QT_TRANSLATE_NOOP("Alert", "Tip")},
        {Important, "[!IMPORTANT]", QT_TRANSLATE_NOOP("Alert", "Important")},
        {Warning, "[!WARNING]", QT_TRANSLATE_NOOP("Alert", "Warning")},
        {Caution, "[!CAUTION]", QT_TRANSLATE_NOOP("Alert", "Caution")},
    });
    for (const auto &[alert, mark, title] : known) {
        if (beginsInAnyCase(text, mark))
            return AlertMark{alert, text.substr(0, mark.size()), QCoreApplication::translate("Alert", title)};
    }
    return std::nullopt;
}

Disguise::Disguise(std::string_view source)
    : m_text(source)
{
    constexpr size_t indentOfCode = 4;
    for (size_t start = 0; start < source.size();) {
        const std::string_view line = source.substr(start, source.find('\n', start) - start);
        if (const size_t indent = line.find_first_not_of(' '); indent < indentOfCode)
            disguiseLine(line.substr(indent), start + indent);
        start += line.size() + 1;
    }
}

const Disguise::Line *Disguise::lineAt(size_t offset) const
{
    const auto found = m_lines.find(offset);
    return found == m_lines.end() ? nullptr : &found->second;
}

void Disguise::disguiseLine(std::string_view line, size_t offset)
{
    const auto cover = [&](std::string opening, size_t length, std::string_view label) {
        m_lines[offset + opening.size()] = {label, offset + length};
        opening.resize(length, ',');
        m_text.replace(offset, length, opening);
    };
    if (const std::string_view label = footnoteLabelAt(line);
        !label.empty() && line.substr(label.size() + 2).starts_with("]:")) {
        // An item whose further paragraphs are indented by four, as a footnote's are.
        cover("+   ", label.size() + 4, label);
        m_labels.insert(label);
    } else if (line.starts_with('<') && trimmed(line) == "</details>") {
        // The quotation ends a table, and the heading keeps the next line out of the quotation.
        cover("> # ", trimmed(line).size(), {});
    }
}

} // namespace sightglass
