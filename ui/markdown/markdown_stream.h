#pragma once

#include "ui/markdown/parser.h"

namespace sightglass {

/// Parses a growing message, reading again only the block that is still open, and of a long block only its
/// two ends. It misses a link definition that lies in another block, and markup that spans pages, so parse
/// the whole message once it has ended.
class MarkdownStream
{
public:
    /// `blocks` take the place of all blocks from `first` on.
    struct Edit {
        size_t first = 0;
        std::vector<Block> blocks;
        /// Unless 0, the block at `first` stays, and the new one only has its texts after this many.
        size_t keptTexts = 0;
    };

    /// `source` is the whole message, and begins with what it was at the last call.
    Edit advance(std::string_view source);

private:
    /// An open block whose middle is no longer read.
    struct LongBlock {
        std::string head; ///< Opens it: a fence, say, or a table's header. It is read before the unread rest.
        size_t index = 0; ///< Among the blocks that are read.
        size_t headTexts = 0;
        size_t keptTexts = 0;
        bool isMidLine = false;
        Block shape; ///< Without its texts.

        bool goesOnIn(const std::vector<Block> &blocks) const;
        std::vector<Block> restOf(std::vector<Block> blocks) const;
    };

    bool closeFinishedBlocks(std::string_view open, ParsedMarkdown &parsed);
    void leaveOutTheMiddle(std::string_view open, std::vector<Block> &blocks);
    void close(size_t openBytes, size_t blocks);

    size_t m_closedBytes = 0;
    size_t m_closedBlocks = 0;
    LongBlock m_long;
};

} // namespace sightglass
