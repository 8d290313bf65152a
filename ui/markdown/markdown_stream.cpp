#include "ui/markdown/markdown_stream.h"

#include "ui/markdown/parser.h"

#include <algorithm>
#include <span>

namespace sightglass {

MarkdownStream::Edit MarkdownStream::advance(std::string_view source)
{
    const std::string_view open = source.substr(m_closedBytes);
    ParsedMarkdown parsed = parseMarkdown(open);
    const size_t first = m_closedBlocks;

    // Only a complete line says what it begins: "2" is a paragraph until its full stop arrives.
    const size_t lastLine = open.rfind('\n') + 1;
    std::erase_if(parsed.starts, [&](const auto &start) { return start.offset >= lastLine; });
    if (!parsed.starts.empty() && parsed.starts.back().block > 0) {
        const auto [block, offset] = parsed.starts.back();
        // The offset is a guess, which holds if the rest reads the same without what precedes it.
        const auto rest = std::span(parsed.blocks).subspan(block);
        if (std::ranges::equal(parseMarkdown(open.substr(offset)).blocks, rest)) {
            m_closedBytes += offset;
            m_closedBlocks += block;
        }
    }
    return {first, std::move(parsed.blocks)};
}

} // namespace sightglass
