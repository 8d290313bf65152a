#include "ui/widgets/terminal_view.h"

#include "core/reducers/terminal_screen.h"
#include "ui/theme/theme.h"

#include <QScrollBar>
#include <QTextBlock>

#include <span>

namespace sightglass {
namespace {

using Look = TerminalSpan::Look;

/// The named colours are the theme's, so that they can be read in both of its schemes.
QColor colorOf(int32_t color, Color usual)
{
    constexpr std::array named{Color::Faint,  Color::Danger,    Color::Success, Color::Warning,
                               Color::Accent, Color::Reasoning, Color::Tool,    Color::Text};
    if (color == Look::defaultColor)
        return theme().color(usual);
    return color & Look::rgbFlag ? QColor::fromRgb(QRgb(color))
                                 : theme().color(named.at(color % named.size()));
}

QTextCharFormat formatOf(const Look &look)
{
    QColor text = colorOf(look.foreground, Color::Text);
    QColor ground = colorOf(look.background, Color::Chrome);
    if (look.isReversed)
        std::swap(text, ground);
    // The program chose its colours for a terminal that may be dark where this one is light.
    constexpr float leastContrast = 0.25;
    if (std::abs(text.lightnessF() - ground.lightnessF()) < leastContrast)
        text = mix(text, ground.lightnessF() < 0.5F ? Qt::white : Qt::black, 0.6);

    QTextCharFormat format;
    format.setForeground(text);
    if (look.isReversed || look.background != Look::defaultColor)
        format.setBackground(ground);
    format.setFontWeight(look.isBold ? QFont::Bold : QFont::Normal);
    format.setFontItalic(look.isItalic);
    format.setFontUnderline(look.isUnderlined);
    return format;
}

void write(QTextCursor &cursor, const TerminalLine &line)
{
    for (const TerminalSpan &span : line) {
        // Qt would begin a block there, and the lines are counted in blocks.
        const QString text = QString::fromStdString(span.text).replace(QChar::ParagraphSeparator, ' ');
        cursor.insertText(text, formatOf(span.look));
    }
}

} // namespace

TerminalView::TerminalView()
{
    setReadOnly(true);
    setUndoRedoEnabled(false);
    setLineWrapMode(NoWrap);
    setFrameShape(NoFrame);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    viewport()->setAutoFillBackground(false);
    followTheme(this, [this] {
        setFont(theme().font(Type::Data));
        present(m_screen);
    });
}

void TerminalView::advance(std::shared_ptr<const TerminalScreen> screen)
{
    if (!screen || screen == m_screen)
        return;
    const bool followsEnd = verticalScrollBar()->value() == verticalScrollBar()->maximum();
    const size_t newCount =
        std::min(screen->scrolledCount - (m_screen ? m_screen->scrolledCount : 0), screen->scrollback.size());
    const int oldCount = m_screen ? int(m_screen->scrollback.size()) : 0;

    QTextCursor cursor(document()->findBlockByNumber(oldCount));
    cursor.beginEditBlock();
    cursor.movePosition(QTextCursor::End, QTextCursor::KeepAnchor);
    cursor.removeSelectedText();
    for (const auto &line : std::span(screen->scrollback).last(newCount)) {
        write(cursor, *line);
        cursor.insertBlock();
    }
    for (const TerminalLine &line : screen->lines) {
        if (&line != screen->lines.data())
            cursor.insertBlock();
        write(cursor, line);
    }
    const int dropped = oldCount + int(newCount) - int(screen->scrollback.size());
    cursor.setPosition(0);
    cursor.setPosition(document()->findBlockByNumber(dropped).position(), QTextCursor::KeepAnchor);
    cursor.removeSelectedText();
    cursor.endEditBlock();

    m_screen = std::move(screen);
    if (followsEnd)
        verticalScrollBar()->setValue(verticalScrollBar()->maximum());
}

void TerminalView::present(std::shared_ptr<const TerminalScreen> screen)
{
    m_screen.reset();
    clear();
    advance(std::move(screen));
}

} // namespace sightglass
