#include "ui/markdown/code_layout.h"

#include "ui/theme/painting.h"
#include "ui/theme/wording.h"

#include <QCoreApplication>
#include <QPainter>

namespace sightglass {
namespace {

constexpr int headerHeight = 32;
constexpr int footerHeight = 32;
constexpr int padding = 13;
constexpr int gutterGap = 10;

TextLook lookOfCode(const Block &block)
{
    TextLook look = TextLook::of(block.wraps ? Type::Data : Type::Code);
    look.wraps = block.wraps;
    look.followsScript = false;
    return look;
}

} // namespace

CodeLayout::CodeLayout(const Block &block)
    : BlockLayout(lookOfCode(block))
    , m_language(languageNamed(block.language))
    , m_lineHeight(lookOfCode(block).lineHeight)
    , m_gutterWidth(block.gutter > 0 ? textWidth(QString(block.gutter, u'0'), Type::Data) + px(gutterGap) : 0)
    , m_hasSigns(block.caption.startsWith(u'+'))
{
}

Hotspot CodeLayout::hotspotAt(QPoint point)
{
    if (copyButton().contains(point))
        return {Hotspot::Action::Copy, block().source.isNull() ? joinLines(block().texts) : block().source};
    if (hasFooter() && showAllButton().contains(point))
        return {Hotspot::Action::ShowAll, footerText()};
    return BlockLayout::hotspotAt(point);
}

QMargins CodeLayout::margins() const
{
    return {px(padding) + m_gutterWidth, px(headerHeight), px(padding), px(hasFooter() ? footerHeight : 11)};
}

int CodeLayout::maxGridHeight() const
{
    return exceedsCap() && !block().showsAll ? cappedHeight() : BlockLayout::maxGridHeight();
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
}

void CodeLayout::paintFrame(QPainter &painter, const PaintState &state)
{
    paintCard(painter, QRect(0, 0, width(), height()), Color::Chrome);
    if (state.exposed.top() < px(headerHeight))
        paintHeader(painter, state);
    const int top = margins().top();
    const IndexRange shown = rows().between(state.exposed.top() - top,
                                            std::min(state.exposed.bottom() + 1 - top, maxGridHeight()));
    for (int index = shown.first; m_gutterWidth > 0 && index < shown.end; ++index)
        paintGutter(painter, index);
    if (hasFooter())
        paintText(painter, showAllButton(), footerText(), isCut() ? Type::InterfaceMedium : Type::Secondary,
                  state.hovers(showAllButton()) ? Color::Text : Color::Accent);
}

void CodeLayout::paintHeader(QPainter &painter, const PaintState &state) const
{
    QRect room(px(padding), 0, copyButton().left() - 2 * px(padding), px(headerHeight));
    const bool isName = block().labelIsName;
    const int taken = paintText(painter, room, block().label, isName ? Type::Data : Type::Caption,
                                isName ? Color::Muted : Color::Faint);
    room.setLeft(room.left() + taken + px(gutterGap));
    paintTally(painter, room, block().caption, m_hasSigns ? Type::Data : Type::Caption);
    paintCopyButton(painter, copyButton(), state);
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

int CodeLayout::cappedHeight() const
{
    return block().maxLines * m_lineHeight;
}

bool CodeLayout::exceedsCap() const
{
    return block().maxLines > 0 && rows().total() > cappedHeight();
}

QString CodeLayout::footerText() const
{
    if (block().showsAll)
        return QCoreApplication::translate("CodeLayout", "Show less");
    if (!isCut())
        return QCoreApplication::translate("CodeLayout", "Show all");
    // The line that is cut counts as it wraps, since one line can be all that there is.
    const int cut = rows().indexAt(cappedHeight());
    const int lines = (rows().top(cut + 1) - cappedHeight()) / m_lineHeight + rows().count() - cut - 1;
    return QCoreApplication::translate("CodeLayout", "%1  ·  Show all").arg(countText(lines, Noun::MoreLine));
}

QRect CodeLayout::copyButton() const
{
    return {width() - px(31), px(4), px(24), px(24)};
}

QRect CodeLayout::showAllButton() const
{
    return {px(padding), height() - px(footerHeight), width() - 2 * px(padding), px(footerHeight)};
}

} // namespace sightglass
