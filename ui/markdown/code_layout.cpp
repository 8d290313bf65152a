#include "ui/markdown/code_layout.h"

#include "ui/theme/painting.h"
#include "ui/theme/wording.h"

#include <QHash>
#include <QPainter>
#include <QRegularExpression>
#include <QtMath>

namespace sightglass {
namespace {

constexpr int footerHeight = 32;
constexpr int gutterGap = 10;
constexpr int foldedLines = 5;
constexpr int fewestFoldableLines = 9;

TextLook lookOfCode(const Block &block, const BlockView &view)
{
    TextLook look = TextLook::of(block.wraps ? Type::Data : Type::Code);
    look.wraps = block.wraps || view.wraps;
    look.followsScript = false;
    return look;
}

/// Near enough to choose a width by, without laying the line out.
int columnsOf(const QString &line)
{
    constexpr char16_t firstWideLetter = 0x2E80;
    int columns = 0;
    for (const QChar each : line)
        columns += each == u'\t' ? 4 : each.unicode() >= firstWideLetter ? 2 : 1;
    return columns;
}

} // namespace

CodeLayout::CodeLayout(const Block &block, const BlockView &view)
    : BlockLayout(lookOfCode(block, view))
    , m_view(view)
    , m_language(languageNamed(block.language))
    , m_lineHeight(lookOfCode(block, view).lineHeight)
    , m_letterWidth(QFontMetricsF(lookOfCode(block, view).font).horizontalAdvance(u'0'))
    , m_gutterWidth(block.gutter > 0 ? textWidth(QString(block.gutter, u'0'), Type::Data) + px(gutterGap) : 0)
    , m_hasSigns(block.caption.startsWith(u'+'))
{
}

Hotspot CodeLayout::hotspotAt(QPoint point)
{
    if (header().contains(point)) {
        for (const Button &button : buttons()) {
            if (!button.rect.contains(point))
                continue;
            const bool copies = button.icon == Icon::Copy && block().whole.empty();
            return copies ? Hotspot{Hotspot::Action::Copy, codeOf(block())} : button.hotspot;
        }
        return {};
    }
    if (hasFooter() && showAllButton().contains(point))
        return {isFolded() ? Hotspot::Action::FoldBlock : Hotspot::Action::ShowAll, footerText()};
    return BlockLayout::hotspotAt(point);
}

std::vector<Hotspot> CodeLayout::commands() const
{
    std::vector<Hotspot> commands;
    for (const Button &button : wantedButtons()) {
        if (button.icon != Icon::Copy)
            commands.push_back(button.hotspot);
    }
    return commands;
}

QMargins CodeLayout::margins() const
{
    return {px(padding) + m_gutterWidth, px(headerHeight), px(padding), px(hasFooter() ? footerHeight : 11)};
}

int CodeLayout::maxGridHeight() const
{
    return exceedsCap() && !block().showsAll ? cappedHeight() : BlockLayout::maxGridHeight();
}

int CodeLayout::naturalWidth()
{
    const std::vector<Text> &lines = block().texts;
    for (; m_countedLines < lines.size() && !block().wraps; ++m_countedLines)
        m_mostColumns = std::max(m_mostColumns, columnsOf(lines[m_countedLines].string));
    return qCeil(m_mostColumns * m_letterWidth) + m_gutterWidth + 2 * px(padding);
}

TextFormats CodeLayout::colorsOf(int text)
{
    if (!m_language)
        return {};
    const auto lex = [&](size_t line) {
        const Text &each = block().texts[line];
        return each.kind == Text::Kind::Note ? HighlightedLine()
                                             : highlightLine(*m_language, each.string, m_openRegions[line]);
    };
    while (int(m_openRegions.size()) <= text)
        m_openRegions.push_back(lex(m_openRegions.size() - 1).openRegion);
    return formatsOf(lex(text));
}

void CodeLayout::forgetFrom(int text)
{
    m_openRegions.resize(std::min(m_openRegions.size(), size_t(text) + 1));
    m_countedLines = std::min(m_countedLines, size_t(text));
    m_mostColumns = text == 0 ? 0 : m_mostColumns;
}

void CodeLayout::paintFrame(QPainter &painter, const PaintState &state)
{
    paintCard(painter, QRect(0, 0, width(), height()), Color::Chrome);
    const int top = margins().top();
    const IndexRange shown = rows().between(state.exposed.top() - top,
                                            std::min(state.exposed.bottom() + 1 - top, maxGridHeight()));
    for (int index = shown.first; m_gutterWidth > 0 && index < shown.end; ++index)
        paintGutter(painter, index);
    if (hasFooter())
        paintText(painter, showAllButton(), footerText(), isCut() ? Type::InterfaceMedium : Type::Secondary,
                  state.hovers(showAllButton()) ? Color::Text : Color::Accent);
}

void CodeLayout::paintOver(QPainter &painter, const PaintState &state)
{
    const QRect bar = header();
    if (!bar.intersects(state.exposed))
        return;
    if (bar.top() > 0) {
        painter.fillRect(bar.adjusted(1, 0, -1, 0), theme().color(Color::Chrome));
        painter.fillRect(0, bar.bottom(), width(), 1, theme().color(Color::Border));
    }
    QRect room = bar.adjusted(px(padding), 0, 0, 0);
    for (const auto &[hotspot, icon, isOn, rect] : buttons()) {
        room.setRight(rect.left() - px(padding));
        if (icon == Icon::Copy) {
            paintCopyButton(painter, rect, state);
            continue;
        }
        const bool isLit = isOn || state.hovers(rect);
        const Color color = isOn ? Color::Accent : isLit ? Color::Text : Color::Faint;
        if (isLit)
            paintBox(painter, rect, metrics::controlRadius,
                     theme().color(isOn ? Color::Selected : Color::Hover));
        if (icon)
            paintIcon(painter, rect.marginsRemoved(QMargins() + px(5)), *icon, color);
        else
            paintText(painter, rect, hotspot.text, Type::Caption, color, Qt::AlignHCenter);
    }
    const bool isName = block().labelIsName;
    const int taken = paintText(painter, room, block().label, isName ? Type::Data : Type::Caption,
                                isName ? Color::Muted : Color::Faint);
    room.setLeft(room.left() + taken + px(gutterGap));
    if (m_hasSigns)
        paintTally(painter, room, caption(), Type::Data);
    else
        paintText(painter, room, caption(), Type::Caption, Color::Faint);
}

void CodeLayout::paintGutter(QPainter &painter, int index) const
{
    const Text &line = block().texts[index];
    const QRect cell(px(padding), topOf(index), m_gutterWidth - px(gutterGap), m_lineHeight);
    QString text = line.number > 0 ? QString::number(line.number) : QString();
    Color color = Color::Faint;
    if (line.kind == Text::Kind::Added || line.kind == Text::Kind::Removed) {
        color = line.kind == Text::Kind::Added ? Color::Success : Color::Danger;
        text += line.kind == Text::Kind::Added ? u" +" : u" −";
        painter.fillRect(1, cell.top(), width() - 2, topOf(index + 1) - cell.top(), theme().tint(color));
    } else if (line.number > 0 && m_hasSigns) {
        text += u"  ";
    }
    if (line.continues)
        paintIcon(painter, QRect(cell.right() - px(10), cell.top(), px(12), m_lineHeight),
                  Icon::CornerDownRight, Color::Faint);
    else
        paintText(painter, cell.adjusted(-px(padding), 0, 0, 0), text, Type::Data, color, Qt::AlignRight);
}

QRect CodeLayout::header() const
{
    const int lowest = std::max(height() - px(headerHeight) - px(footerHeight), 0);
    return {0, std::clamp(topInView(), 0, lowest), width(), px(headerHeight)};
}

std::vector<CodeLayout::Button> CodeLayout::wantedButtons() const
{
    using enum Hotspot::Action;
    std::vector<Button> buttons{{{Copy}, Icon::Copy}};
    if (m_view.hasTools || !block().whole.empty())
        buttons.push_back({{Save, tr("Save as a file")}, Icon::Download});
    if (!block().whole.empty()) {
        buttons.push_back({{NextPart, tr("Next part")}, Icon::ChevronRight});
        buttons.push_back({{PreviousPart, tr("Previous part")}, Icon::ChevronLeft});
    }
    if (!m_view.hasTools)
        return buttons;
    if (canFold())
        buttons.push_back({{FoldBlock, isFolded() ? tr("Unfold the code") : tr("Fold the code")},
                           isFolded() ? Icon::ChevronDown : Icon::ChevronUp});
    const bool isCramped = overflow() > 0 || m_mostColumns * m_letterWidth > width() - 2 * px(padding);
    if (showsCode() && (m_view.wraps || isCramped))
        buttons.push_back({{Wrap, m_view.wraps ? tr("Stop wrapping lines") : tr("Wrap lines")},
                           Icon::CornerDownRight,
                           m_view.wraps});
    return buttons;
}

std::vector<CodeLayout::Button> CodeLayout::buttons() const
{
    std::vector<Button> buttons = wantedButtons();
    int left = width() - px(5);
    for (Button &button : buttons) {
        const int side = button.icon ? px(24) : textWidth(button.hotspot.text, Type::Caption) + px(14);
        left -= side + px(2);
        button.rect = {left, header().top() + px(4), side, px(24)};
    }
    return buttons;
}

bool CodeLayout::canFold() const
{
    return m_view.hasTools && showsCode() && rows().total() >= fewestFoldableLines * m_lineHeight;
}

int CodeLayout::cappedHeight() const
{
    return (isFolded() ? foldedLines : block().maxLines) * m_lineHeight;
}

bool CodeLayout::exceedsCap() const
{
    return cappedHeight() > 0 && rows().total() > cappedHeight();
}

QString CodeLayout::footerText() const
{
    if (block().showsAll)
        return tr("Show less");
    if (!isCut())
        return tr("Show all");
    // The line that is cut counts as it wraps, since one line can be all that there is.
    const int cut = rows().indexAt(cappedHeight());
    const int lines = (rows().top(cut + 1) - cappedHeight()) / m_lineHeight + rows().count() - cut - 1;
    return tr("%1  ·  Show all").arg(countText(lines, Noun::MoreLine));
}

QRect CodeLayout::showAllButton() const
{
    return {px(padding), height() - px(footerHeight), width() - 2 * px(padding), px(footerHeight)};
}

QString fileNameOf(const Block &code)
{
    static const QRegularExpression named(R"re((\w[\w.-]{0,80}\.[a-z]\w{0,9})"?$)re");
    static const QRegularExpression suffix("^[a-z0-9]{1,6}$");
    static const QHash<QString, QString> suffixes{
        {"bash", "sh"},   {"c#", "cs"},          {"c++", "cpp"},      {"console", "sh"},  {"csharp", "cs"},
        {"golang", "go"}, {"javascript", "js"},  {"kotlin", "kt"},    {"markdown", "md"}, {"mermaid", "mmd"},
        {"perl", "pl"},   {"powershell", "ps1"}, {"python", "py"},    {"ruby", "rb"},     {"rust", "rs"},
        {"shell", "sh"},  {"text", "txt"},       {"typescript", "ts"}};
    if (const QRegularExpressionMatch name = named.match(code.label.right(100)); name.hasMatch())
        return name.captured(1);
    const QString language = code.language.toLower();
    return "code." + suffixes.value(language, language.contains(suffix) ? language : "txt");
}

QString codeOf(const Block &code)
{
    if (!code.whole.empty())
        return toQString(code.whole.read());
    return code.source.isNull() ? joinLines(code.texts) : code.source;
}

} // namespace sightglass
