#include "ui/markdown/document.h"

#include "ui/markdown/code_layout.h"
#include "ui/markdown/containers.h"
#include "ui/markdown/diagram_layout.h"
#include "ui/markdown/table_layout.h"
#include "ui/markdown/title_layout.h"

#include <QPainter>

namespace sightglass {
namespace {

constexpr int mostFoldIndents = 4;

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
    m_isGrowing = true;
    take(std::move(edit));
}

void Document::setBlocks(std::vector<Block> blocks)
{
    m_isGrowing = false;
    take({.blocks = std::move(blocks)});
}

void Document::offerTools(const Toggles &toggles, bool unfoldsAll)
{
    if (m_toggles == toggles && m_unfoldsAll == unfoldsAll)
        return;
    m_toggles = toggles;
    m_unfoldsAll = unfoldsAll;
    for (int index = 0; index < blockCount(); ++index) {
        put(index, blockAt(index));
        noteHeight(index);
    }
}

bool Document::canFoldAway(int index) const
{
    return m_places[index].fold >= 0 || blockAt(index).startsFolded || m_places[index].view.isFolded;
}

std::vector<Hotspot> Document::commandsOf(int index) const
{
    const IndexRange range = index >= 0 ? IndexRange{index, index + 1} : m_measured;
    std::vector<Hotspot> commands;
    for (index = range.first; commands.empty() && index < std::min(range.end, blockCount()); ++index) {
        if (!m_places[index].isHidden)
            commands = m_blocks[index]->commands();
        for (Hotspot &command : commands)
            command.block = index;
    }
    return commands;
}

void Document::setWidth(int width)
{
    if (std::exchange(m_width, width) == width)
        return;
    for (int index = 0; index < blockCount(); ++index) {
        m_blocks[index]->setWidth(widthAt(index, blockAt(index)));
        noteHeight(index);
    }
}

int Document::rightEdge(int top, int bottom) const
{
    const IndexRange range = m_heights.between(top, bottom);
    int edge = m_width;
    for (int index = range.first; index < range.end; ++index) {
        if (!m_places[index].isHidden)
            edge = std::max(edge, originOf(index).x() + m_blocks[index]->width());
    }
    return edge;
}

void Document::measure(int top, int bottom)
{
    const int first = m_heights.between(top, bottom).first;
    const bool isInReach = top < height();
    int index = first;
    for (; isInReach && index < blockCount() && m_heights.top(index) < bottom; ++index) {
        if (m_places[index].isHidden)
            continue;
        const int y = originOf(index).y();
        // Markers and bars stand at the left of what is indented.
        const int sides = indentAt(index, blockAt(index)) == 0 ? 2 : 1;
        m_blocks[index]->prepare();
        m_blocks[index]->widen(sides * m_sideRoom);
        m_blocks[index]->measure(top - y, bottom - y);
        noteHeight(index);
    }
    const IndexRange before = std::exchange(m_measured, {first, index});
    for (index = before.first; index < std::min(before.end, blockCount()); ++index) {
        if (!m_measured.contains(index))
            m_blocks[index]->release();
    }
}

void Document::keepControlsBetween(int top, int bottom)
{
    for (int index = m_measured.first; index < m_measured.end; ++index) {
        const int y = originOf(index).y();
        m_blocks[index]->setInView(top - y, bottom - y);
    }
}

void Document::paint(QPainter &painter, const PaintState &state)
{
    const IndexRange shown = m_heights.between(state.exposed.top(), state.exposed.bottom() + 1);
    for (int index = shown.first; index < shown.end; ++index) {
        if (m_places[index].isHidden)
            continue;
        const QPoint origin = originOf(index);
        const Block &block = blockAt(index);
        BlockLayout &layout = *m_blocks[index];
        PaintState inner = state.inside(origin);
        inner.caret = state.caret && index + 1 == blockCount();
        if (block.kind == Block::Kind::Code)
            inner.color = Color::Text;
        else if (block.kind == Block::Kind::AlertTitle)
            inner.color = lookOfAlert(block.containers.back().alert).color;
        if (const std::optional<TextRange> &range = state.selection; range && !block.texts.empty()) {
            const TextPosition end{index, int(block.texts.size()) - 1, int(block.texts.back().string.size())};
            inner.isSelected = std::max(range->from, {index}) < std::min(range->to, end);
        }

        const int foldIndent = indentAt(index, block) - indentOf(block);
        painter.translate(foldIndent, origin.y());
        paintContainers(painter, block, m_prose, gapAbove(index), layout.height(), layout.drop());
        painter.translate(origin.x() - foldIndent, 0);
        // It covers the lines that run down beside the document.
        if (origin.x() < 0)
            painter.fillRect(0, 0, -origin.x(), layout.height(), theme().color(Color::Canvas));
        layout.paint(painter, inner, index);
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
    const bool isHidden = m_places[position.block].isHidden;
    return originOf(position.block).y() + (isHidden ? 0 : m_blocks[position.block]->topOf(position.text));
}

Hotspot Document::hotspotAt(QPoint point)
{
    if (point.y() < 0 || point.y() >= height())
        return {};
    const int index = m_heights.indexAt(point.y());
    const QPoint inBlock = point - originOf(index);
    if (inBlock.x() < 0 || inBlock.x() >= m_blocks[index]->width())
        return {};
    Hotspot hotspot = m_blocks[index]->hotspotAt(inBlock);
    hotspot.block = index;
    const bool isReference = hotspot.action == Hotspot::Action::OpenLink && hotspot.text.startsWith(u"[^");
    return isReference ? footnoteAt(hotspot.text) : hotspot;
}

bool Document::scrollSideways(int top, int bottom, int distance)
{
    const IndexRange range = m_heights.between(top, bottom);
    bool moved = false;
    for (int index = range.first; index < range.end; ++index)
        moved |= m_blocks[index]->scrollSideways(distance);
    return moved;
}

void Document::take(MarkdownStream::Edit edit)
{
    m_blocks.resize(edit.first + edit.blocks.size());
    m_places.resize(m_blocks.size());
    m_heights.resize(blockCount());
    int index = int(edit.first);
    for (Block &block : edit.blocks) {
        if (const size_t kept = std::exchange(edit.keptTexts, 0)) {
            m_blocks[index]->replaceTextsAfter(kept, std::move(block.texts));
            if (placeFor(index, blockAt(index)).view != m_places[index].view)
                put(index, blockAt(index));
        } else {
            put(index, std::move(block));
        }
        noteHeight(index++);
    }
}

void Document::put(int index, Block block)
{
    const Place before = std::exchange(m_places[index], placeFor(index, block));
    std::unique_ptr<BlockLayout> &layout = m_blocks[index];
    if (!layout || !layout->canBecome(block) || before.view != m_places[index].view)
        layout = layoutFor(block, m_places[index].view);
    const int width = widthAt(index, block);
    layout->setBlock(std::move(block), width);
}

/// Depends only on the blocks before it.
Document::Place Document::placeFor(int index, const Block &block) const
{
    Place place;
    if (index > 0) {
        const Block::Kind previous = blockAt(index - 1).kind;
        place.fold = previous == Block::Kind::FoldStart ? index - 1 : m_places[index - 1].fold;
        if (previous == Block::Kind::FoldEnd && place.fold >= 0)
            place.fold = m_places[place.fold].fold;
    }
    if (place.fold >= 0) {
        const Place &start = m_places[place.fold];
        place.depth = start.depth + 1;
        place.isHidden = start.isHidden || start.view.isFolded || block.kind == Block::Kind::FoldEnd;
    }
    if (m_toggles && (block.kind == Block::Kind::Code || block.kind == Block::Kind::FoldStart)) {
        using enum Hotspot::Action;
        const bool isWhole = !m_isGrowing || index + 1 < blockCount();
        place.view = {.hasTools = true,
                      .isDiagram = isWhole && block.language.compare(u"mermaid", Qt::CaseInsensitive) == 0,
                      .isFolded =
                          (block.startsFolded && !m_unfoldsAll) != m_toggles->contains({index, FoldBlock}),
                      .wraps = m_toggles->contains({index, Wrap}),
                      .showsSource = m_toggles->contains({index, ShowSource})};
    }
    return place;
}

std::unique_ptr<BlockLayout> Document::layoutFor(const Block &block, const BlockView &view) const
{
    switch (block.kind) {
    case Block::Kind::Code:
        if (view.isDiagram)
            return std::make_unique<DiagramLayout>(block, view);
        return std::make_unique<CodeLayout>(block, view);
    case Block::Kind::AlertTitle: {
        const auto [icon, color] = lookOfAlert(block.containers.back().alert);
        return std::make_unique<TitleLayout>(m_prose, icon, color);
    }
    case Block::Kind::FoldStart:
        return std::make_unique<TitleLayout>(
            m_prose, view.isFolded ? Icon::ChevronRight : Icon::ChevronDown, Color::Muted,
            view.hasTools ? Hotspot::Action::FoldBlock : Hotspot::Action::Select);
    case Block::Kind::Table:
        return std::make_unique<TableLayout>();
    case Block::Kind::Heading:
        return std::make_unique<BlockLayout>(headingLook(block.level));
    default:
        return std::make_unique<BlockLayout>(m_prose);
    }
}

/// It leads to the note, whose words are its tool tip.
Hotspot Document::footnoteAt(const QString &reference) const
{
    constexpr int longestTip = 600;
    const auto isNote = [&](const Container &each) { return "[^" + each.label + u']' == reference; };
    for (int index = 0; m_toggles && index < blockCount(); ++index) {
        if (const Block &block = blockAt(index); std::ranges::any_of(block.containers, isNote))
            return {.action = Hotspot::Action::GoToBlock,
                    .text = joinLines(block.texts).left(longestTip),
                    .block = index};
    }
    return {Hotspot::Action::Select};
}

int Document::gapAbove(int index) const
{
    return index == 0 ? 0 : gapBetween(blockAt(index - 1), blockAt(index));
}

int Document::indentAt(int index, const Block &block) const
{
    return indentOf(block) + std::min(m_places[index].depth, mostFoldIndents) * px(TitleLayout::indent);
}

int Document::widthAt(int index, const Block &block) const
{
    return std::max(m_width - indentAt(index, block), px(48));
}

QPoint Document::originOf(int index) const
{
    // A wide block lines up with the text for as long as there is room at the right.
    const int indent = indentAt(index, blockAt(index));
    const int widening = m_blocks[index]->width() - widthAt(index, blockAt(index));
    const int left = indent > 0 ? indent : std::min(m_sideRoom - widening, 0);
    return {left, m_heights.top(index) + (m_places[index].isHidden ? 0 : gapAbove(index))};
}

void Document::noteHeight(int index)
{
    m_heights.set(index, m_places[index].isHidden ? 0 : gapAbove(index) + m_blocks[index]->height());
}

} // namespace sightglass
