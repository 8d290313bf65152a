#include "ui/markdown/text_formats.h"

#include "ui/markdown/interaction.h"
#include "ui/markdown/links.h"

#include <QRegularExpression>

namespace sightglass {
namespace {

void applyMark(QTextCharFormat &format, TextStyle::Mark mark)
{
    using enum TextStyle::Mark;
    if (mark == Danger || mark == Blanks) {
        const Color hue = mark == Danger ? Color::Danger : Color::Warning;
        format.setForeground(theme().color(hue));
        format.setBackground(theme().tint(hue));
    } else if (mark != None) {
        const Color hue = mark == Added ? Color::Success : Color::Danger;
        format.setForeground(theme().color(Color::Text));
        format.setBackground(mix(theme().tint(hue), theme().color(hue), 0.3));
    }
}

QTextCharFormat formatOf(const TextStyle &style, const QFont &font)
{
    QTextCharFormat format;
    if (style.code) {
        format.setFontFamilies(theme().font(Type::Code).families());
        format.setProperty(QTextFormat::FontPixelSize, font.pixelSize() - px(1));
    }
    if (style.bold)
        format.setFontWeight(QFont::DemiBold);
    if (style.italic)
        format.setFontItalic(true);
    if (style.struck)
        format.setFontStrikeOut(true);
    if (!style.link.isEmpty()) {
        const bool opens = !openableUrl(style.link).isEmpty();
        format.setForeground(theme().color(opens ? Color::Accent : Color::Muted));
        format.setFontUnderline(true);
    }
    applyMark(format, style.mark);
    return format;
}

/// "[^1]" is raised and its caret hidden, so that it reads as a reference and is copied as its source.
void addFootnoteReference(TextFormats &formats, const Text::Span &span)
{
    QTextCharFormat format;
    format.setForeground(theme().color(Color::Accent));
    format.setVerticalAlignment(QTextCharFormat::AlignSuperScript);
    formats.append({span.start, span.length, format});
    format.setForeground(Qt::transparent);
    format.setFontLetterSpacing(1);
    for (int caret = span.start + 1; caret < span.start + span.length; caret += span.style.link.size())
        formats.append({caret, 1, format});
}

/// Widens the character that ends at `end`, which is how a text layout can be given padding.
void padBefore(TextFormats &formats, const QString &string, int end)
{
    if (end == 0 || string[end - 1].unicode() > 0x7F)
        return;
    QTextCharFormat format;
    format.setFontLetterSpacingType(QFont::AbsoluteSpacing);
    format.setFontLetterSpacing(inlineCodePadding());
    formats.append({end - 1, 1, format});
}

/// Qt ignores the variation selector and prefers the text font, which has some emoji in monochrome.
void addEmoji(TextFormats &formats, const QString &string)
{
    if (std::ranges::none_of(string, [](QChar each) { return each.unicode() >= 0xD83C; }))
        return;
    static const QRegularExpression sequence(R"((?:(?:[\x{1F1E6}-\x{1F1FF}\x{1F300}-\x{1FAFF}]|\S\x{FE0F}))"
                                             R"((?:[\x{FE0F}\x{20E3}\x{E0020}-\x{E007F}]|\x{200D}\S)*+)++)");
    QTextCharFormat format;
    format.setFontFamilies({"Noto Color Emoji", "Apple Color Emoji", "Segoe UI Emoji"});
    for (const QRegularExpressionMatch &match : sequence.globalMatch(string))
        formats.append({int(match.capturedStart()), int(match.capturedLength()), format});
}

Color colorOf(Token token)
{
    switch (token) {
    case Token::Keyword:
        return Color::Reasoning;
    case Token::String:
    case Token::Added:
        return Color::Success;
    case Token::Number:
        return Color::Warning;
    case Token::Comment:
        return Color::Faint;
    case Token::Function:
    case Token::Key:
        return Color::Tool;
    case Token::Removed:
        return Color::Danger;
    }
    return Color::Text;
}

} // namespace

TextFormats formatsOf(const Text &text, const QFont &font)
{
    TextFormats formats;
    for (const Text::Span &span : text.spans) {
        if (span.style.mark == TextStyle::Mark::Footnote)
            addFootnoteReference(formats, span);
        else
            formats.append({span.start, span.length, formatOf(span.style, font)});
        if (span.style.code) {
            padBefore(formats, text.string, span.start);
            padBefore(formats, text.string, span.start + span.length);
        }
    }
    addEmoji(formats, text.string);
    return formats;
}

TextFormats formatsOf(const HighlightedLine &line)
{
    TextFormats formats;
    for (const HighlightedLine::Span &span : line.spans) {
        QTextCharFormat format;
        format.setForeground(theme().color(colorOf(span.token)));
        formats.append({span.start, span.length, format});
    }
    return formats;
}

int inlineCodePadding()
{
    return px(4);
}

} // namespace sightglass
