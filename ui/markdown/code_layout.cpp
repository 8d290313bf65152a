#include "ui/markdown/code_layout.h"

#include "ui/theme/painting.h"

#include <QCoreApplication>

namespace sightglass {
namespace {

constexpr int headerHeight = 32;
constexpr int footerHeight = 32;
constexpr int padding = 13;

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
{
}

Hotspot CodeLayout::hotspotAt(QPoint point)
{
    if (copyButton().contains(point))
        return {Hotspot::Action::Copy, joinLines(block().texts)};
    if (exceedsCap() && showAllButton().contains(point))
        return {Hotspot::Action::ShowAll};
    return BlockLayout::hotspotAt(point);
}

QMargins CodeLayout::margins() const
{
    return {px(padding), px(headerHeight), px(padding), px(exceedsCap() ? footerHeight : 11)};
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
        return highlightLine(*m_language, block().texts[line].string, m_openRegions[line]);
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
    if (state.exposed.top() < px(headerHeight)) {
        const QRect label(px(padding), 0, copyButton().left() - 2 * px(padding), px(headerHeight));
        const bool isName = block().labelIsName;
        paintText(painter, label, block().label, isName ? Type::Code : Type::Caption,
                  isName ? Color::Text : Color::Faint);
        paintCopyButton(painter, copyButton(), state);
    }
    if (exceedsCap()) {
        const QString text = block().showsAll ? QCoreApplication::translate("CodeLayout", "Show less")
                                              : QCoreApplication::translate("CodeLayout", "Show all");
        paintText(painter, showAllButton(), text, Type::Secondary,
                  state.hovers(showAllButton()) ? Color::Text : Color::Accent);
    }
}

int CodeLayout::cappedHeight() const
{
    return block().maxLines * m_lineHeight;
}

bool CodeLayout::exceedsCap() const
{
    return block().maxLines > 0 && rows().total() > cappedHeight();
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
