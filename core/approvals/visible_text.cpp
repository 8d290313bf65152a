#include "core/approvals/visible_text.h"

#include "core/json/text.h"

#include <algorithm>

namespace sightglass {

bool isHiddenCharacter(char32_t character)
{
    if (character < 0x7F)
        return character < ' ' && character != '\n' && character != '\t';
    // Letters, marks and symbols by their category, and yet blank: fillers and variation selectors.
    constexpr std::pair<char32_t, char32_t> blanks[] = {{0x034F, 0x034F}, {0x115F, 0x1160},  {0x17B4, 0x17B5},
                                                        {0x180B, 0x180F}, {0x2065, 0x2065},  {0x2800, 0x2800},
                                                        {0x3164, 0x3164}, {0xFE00, 0xFE0F},  {0xFFA0, 0xFFA0},
                                                        {0xFFFC, 0xFFFC}, {0xE0000, 0xE0FFF}};
    const QChar::Category category = QChar::category(character);
    return category == QChar::Other_Control || category == QChar::Other_Format || QChar::isSpace(character)
        || std::ranges::any_of(
               blanks, [&](auto range) { return character >= range.first && character <= range.second; });
}

QString spelledOut(char32_t character)
{
    QString escapes;
    for (const char16_t unit : QChar::fromUcs4(character))
        escapes += QStringLiteral("\\u%1").arg(uint(unit), 4, 16, QChar(u'0'));
    return escapes;
}

// QString::fromUtf8() would drop a byte order mark at the start.
QList<uint> charactersOf(std::string_view text)
{
    return QString::fromStdString(' ' + toValidUtf8(text)).toUcs4().mid(1);
}

bool hasHiddenCharacters(std::string_view text)
{
    return !isValidUtf8(text) || std::ranges::any_of(charactersOf(text), isHiddenCharacter);
}

QString visibleText(std::string_view text)
{
    if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x7F && !isHiddenCharacter(byte); }))
        return QString::fromLatin1(text.data(), qsizetype(text.size()));
    QString shown;
    for (const char32_t character : charactersOf(text)) {
        if (isHiddenCharacter(character))
            shown += spelledOut(character);
        else
            shown += QStringView(QChar::fromUcs4(character));
    }
    return shown;
}

QString visibleJson(const Json &value, Json::Layout layout)
{
    return value.exists() ? visibleText(value.serialize(layout)) : QString();
}

} // namespace sightglass
