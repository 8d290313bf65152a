#include "ui/markdown/document.h"

#include "ui/markdown/code_layout.h"
#include "ui/markdown/containers.h"
#include "ui/markdown/table_layout.h"

#include <QPainter>

namespace sightglass {
namespace {

TextLook headingLook(int level)
{
    TextLook look = TextLook::of(level <= 2 ? Type::PageTitle : Type::PaneTitle);
    if (level == 2)
        look.font.setPixelSize(px(17));
    if (level > 3)
        look.font.setPixelSize(theme().font(Type::Prose).pixelSize());
    return look;
}

} // namespace

Document::Document(Type prose)
    : m_prose(TextLook::of(prose))
    , m_width(px(metrics::columnWidth))
{
}

void Document::apply(MarkdownStream::Edit edit)
{
    m_blocks.resize(edit.first + edit.blocks.size());
    m_heights.resize(blockCount());
    int index = int(edit.first);
    for (Block &block : edit.blocks) {
        std::unique_ptr<BlockLayout> &layout = m_blocks[index];
        if (const size_t kept = std::exchange(edit.keptTexts, 0)) {
            layout->replaceTextsAfter(kept, std::move(block.texts));
        } else {
            if (!layout || !layout->canBecome(block))
                layout = layoutFor(block);
            const int width = widthFor(block);
            layout->setBlock(std::move(block), width);
        }
        noteHeight(index++);
    }
}

void Document::setWidth(int width)
{
    if (std::exchange(m_width, width) == width)
        return;
    for (int index = 0; index < blockCount(); ++index) {
        m_blocks[index]->setWidth(widthFor(blockAt(index)));
        noteHeight(index);
    }
}

void Document::measure(int top, int bottom)
{
    const int first = m_heights.between(top, bottom).first;
    const bool isInReach = top < height();
    int index = first;
    for (; isInReach && index < blockCount() && m_heights.top(index) < bottom; ++index) {
        const int y = originOf(index).y();
        m_blocks[index]->measure(top - y, bottom - y);
        noteHeight(index);
    }
    const IndexRange before = std::exchange(m_measured, {first, index});
    for (index = before.first; index < std::min(before.end, blockCount()); ++index) {
        if (!m_measured.contains(index))
            m_blocks[index]->release();
    }
}

void Document::paint(QPainter &painter, const PaintState &state)
{
    const IndexRange shown = m_heights.between(state.exposed.top(), state.exposed.bottom() + 1);
    for (int index = shown.first; index < shown.end; ++index) {
        const QPoint origin = originOf(index);
        const Block &block = blockAt(index);
        PaintState inner = state.inside(origin);
        inner.caret = state.caret && index + 1 == blockCount();
        if (block.kind == Block::Kind::Code)
            inner.color = Color::Text;

        painter.translate(0, origin.y());
        paintContainers(painter, block, m_prose, gapAbove(index), m_blocks[index]->height(),
                        m_blocks[index]->drop());
        painter.translate(origin.x(), 0);
        m_blocks[index]->paint(painter, inner, index);
        painter.translate(-origin);
    }
}

TextPosition Document::positionAt(QPoint point)
{
    if (isEmpty())
        return {};
    const int index = m_heights.indexAt(point.y());
    TextPosition position = m_blocks[index]->positionAt(point - originOf(index));
    position.block = index;
    return position;
}

int Document::topOf(TextPosition position) const
{
    if (position.block < 0 || position.block >= blockCount())
        return position.block < 0 ? 0 : height();
    return originOf(position.block).y() + m_blocks[position.block]->topOf(position.text);
}

Hotspot Document::hotspotAt(QPoint point)
{
    if (point.y() < 0 || point.y() >= height())
        return {};
    const int index = m_heights.indexAt(point.y());
    return m_blocks[index]->hotspotAt(point - originOf(index));
}

bool Document::scrollSideways(int top, int bottom, int distance)
{
    const IndexRange range = m_heights.between(top, bottom);
    bool moved = false;
    for (int index = range.first; index < range.end; ++index)
        moved |= m_blocks[index]->scrollSideways(distance);
    return moved;
}

std::unique_ptr<BlockLayout> Document::layoutFor(const Block &block) const
{
    switch (block.kind) {
    case Block::Kind::Code:
        return std::make_unique<CodeLayout>(block);
    case Block::Kind::Table:
        return std::make_unique<TableLayout>();
    case Block::Kind::Heading:
        return std::make_unique<BlockLayout>(headingLook(block.level));
    default:
        return std::make_unique<BlockLayout>(m_prose);
    }
}

int Document::gapAbove(int index) const
{
    return index == 0 ? 0 : gapBetween(blockAt(index - 1), blockAt(index));
}

int Document::widthFor(const Block &block) const
{
    return std::max(m_width - indentOf(block), px(48));
}

QPoint Document::originOf(int index) const
{
    return {indentOf(blockAt(index)), m_heights.top(index) + gapAbove(index)};
}

void Document::noteHeight(int index)
{
    m_heights.set(index, gapAbove(index) + m_blocks[index]->height());
}

} // namespace sightglass
