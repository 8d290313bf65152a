#pragma once

#include "ui/markdown/block.h"

namespace sightglass {

/// Parses a growing message, reading again only the block that is still open. It misses a link
/// definition that lies in another block, so parse the whole message once it has ended.
class MarkdownStream
{
public:
    /// `blocks` take the place of all blocks from `first` on.
    struct Edit {
        size_t first = 0;
        std::vector<Block> blocks;
    };

    /// `source` is the whole message, and begins with what it was at the last call.
    Edit advance(std::string_view source);

private:
    size_t m_closedBytes = 0;
    size_t m_closedBlocks = 0;
};

} // namespace sightglass
