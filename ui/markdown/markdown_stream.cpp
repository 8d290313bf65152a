#include "ui/markdown/markdown_stream.h"

#include "core/json/text.h"

#include <algorithm>
#include <span>

namespace sightglass {
namespace {

constexpr size_t longBlockBytes = 6000;
/// Stays open behind a cut, for the markup that the next words may yet close.
constexpr size_t openTailBytes = 1000;
/// What cannot be cut without a change, such as an endless quotation, is cut all the same at this size.
constexpr size_t mostOpenBytes = 32'000;

/// The start of a line if there is one near, else of a word, else of a character.
size_t cutIn(std::string_view open)
{
    size_t latest = open.size() - openTailBytes;
    const size_t earliest = latest - 2 * openTailBytes;
    for (const std::string_view boundary : {"\n", ". ", " "}) {
        if (const size_t found = open.rfind(boundary, latest); found != open.npos && found > earliest)
            return found + boundary.size();
    }
    while (latest > earliest && continuesCharacter(open[latest]))
        --latest;
    return latest;
}

/// The fewest whole lines that begin the last of the `blocks` of `source`; none if that takes too many.
std::string_view linesThatOpen(std::string_view source, const std::vector<Block> &blocks)
{
    std::vector<std::string_view> heads;
    for (size_t end = source.find('\n'); end < longBlockBytes; end = source.find('\n', end + 1))
        heads.push_back(source.substr(0, end + 1));
    const auto found = std::ranges::partition_point(heads, [&](std::string_view head) {
        const std::vector<Block> begun = parseMarkdown(head).blocks;
        return begun.size() < blocks.size() || begun.back().kind != blocks.back().kind;
    });
    return found == heads.end() ? std::string_view() : *found;
}

/// A block that has only been opened has one empty text, which is not one of its lines.
size_t textsBegunIn(const std::vector<Block> &blocks)
{
    const bool isEmpty = blocks.empty() || blocks.back().texts == std::vector<Text>(1);
    return isEmpty ? 0 : blocks.back().texts.size();
}

/// A formula that the message ends in is typeset as far as it goes, or it would jump when it closes.
void letLastFormulaGrow(std::vector<Block> &blocks)
{
    if (blocks.empty())
        return;
    std::vector<Text> &texts = blocks.back().texts;
    // A table's last row is filled up with empty cells.
    const auto last =
        std::find_if(texts.rbegin(), texts.rend(), [](const Text &text) { return !text.string.isEmpty(); });
    if (last != texts.rend() && !last->spans.empty()
        && last->spans.back().style.maths == TextStyle::Maths::Unclosed)
        last->spans.back().style.maths = TextStyle::Maths::Growing;
}

template <typename T>
void appendAll(std::vector<T> &list, std::span<T> more)
{
    std::ranges::move(more, std::back_inserter(list));
}

} // namespace

MarkdownStream::Edit MarkdownStream::advance(std::string_view source)
{
    const std::string open = m_long.head + std::string(source.substr(m_closedBytes));
    ParsedMarkdown parsed = parseMarkdown(open);
    if (m_long.keptTexts > 0 && !m_long.goesOnIn(parsed.blocks)) {
        *this = {};
        return advance(source);
    }
    const size_t first = m_closedBlocks + m_long.index;
    const LongBlock continued = m_long;
    if (!closeFinishedBlocks(open, parsed) && source.size() - m_closedBytes > longBlockBytes)
        leaveOutTheMiddle(open, parsed.blocks);
    letLastFormulaGrow(parsed.blocks);
    return {first, continued.restOf(std::move(parsed.blocks)), continued.keptTexts};
}

bool MarkdownStream::closeFinishedBlocks(std::string_view open, ParsedMarkdown &parsed)
{
    // Only a complete line says what it begins: "2" is a paragraph until its full stop arrives. One that is
    // very long has said so too.
    const size_t lastLine = open.rfind('\n') + 1;
    if (open.size() - lastLine < openTailBytes)
        std::erase_if(parsed.starts, [&](const auto &start) { return start.offset >= lastLine; });
    if (parsed.starts.empty())
        return false;
    const auto [block, offset] = parsed.starts.back();
    // The offset is a guess, which holds if the rest reads the same without what precedes it.
    if (block <= m_long.index || offset < m_long.head.size()
        || !std::ranges::equal(parseMarkdown(open.substr(offset)).blocks,
                               std::span(parsed.blocks).subspan(block)))
        return false;
    close(offset, block);
    return true;
}

void MarkdownStream::leaveOutTheMiddle(std::string_view open, std::vector<Block> &blocks)
{
    const size_t cut = cutIn(open);
    std::vector<Block> joined = parseMarkdown(open.substr(0, cut)).blocks;
    if (joined.empty() || (m_long.keptTexts > 0 && !m_long.goesOnIn(joined)))
        return;
    const size_t last = joined.size() - 1;
    LongBlock next{.head = std::string(linesThatOpen(open.substr(0, cut), joined)),
                   .keptTexts = joined[last].texts.size(),
                   .isMidLine = open[cut - 1] != '\n',
                   .shape = joined[last]};
    next.shape.texts = {};
    // Its lines may be short now, but it stays wrapped.
    next.shape.wraps |= last == m_long.index && m_long.shape.wraps;
    next.index = next.head.empty() ? 0 : last;
    next.headTexts = textsBegunIn(parseMarkdown(next.head).blocks);
    if (last == m_long.index)
        next.keptTexts += m_long.keptTexts - m_long.headTexts;

    std::vector<Block> rest = parseMarkdown(next.head + std::string(open.substr(cut))).blocks;
    const bool isMidCell = next.isMidLine && next.shape.kind == Block::Kind::Table;
    if (!joined[last].texts.empty() && !isMidCell && next.goesOnIn(rest)) {
        rest = next.restOf(std::move(rest));
        if (open[cut - 1] == ' ' && next.shape.kind != Block::Kind::Code)
            joined[last].texts.back().string += u' ';
        appendAll<Text>(joined[last].texts, rest.front().texts);
        appendAll(joined, std::span(rest).subspan(1));
        if (next.isMidLine ? joined.size() == blocks.size() : joined == blocks) {
            blocks = std::move(joined);
            close(cut, last - next.index);
            m_long = std::move(next);
            return;
        }
    }
    if (open.size() > mostOpenBytes) {
        blocks = parseMarkdown(open.substr(0, cut)).blocks;
        close(cut, blocks.size());
        rest = parseMarkdown(open.substr(cut)).blocks;
        appendAll<Block>(blocks, rest);
    }
}

void MarkdownStream::close(size_t openBytes, size_t blocks)
{
    m_closedBytes += openBytes - m_long.head.size();
    m_closedBlocks += blocks;
    m_long = {};
}

bool MarkdownStream::LongBlock::goesOnIn(const std::vector<Block> &blocks) const
{
    if (index >= blocks.size())
        return false;
    const Block &block = blocks[index];
    return block.kind == shape.kind && block.columns == shape.columns && block.texts.size() >= headTexts
        && (shape.wraps || !block.wraps);
}

std::vector<Block> MarkdownStream::LongBlock::restOf(std::vector<Block> blocks) const
{
    if (keptTexts == 0)
        return blocks;
    blocks.erase(blocks.begin(), blocks.begin() + ptrdiff_t(index));
    std::vector<Text> &texts = blocks.front().texts;
    texts.erase(texts.begin(), texts.begin() + ptrdiff_t(headTexts));
    if (!texts.empty())
        texts.front().continues = isMidLine;
    return blocks;
}

} // namespace sightglass
