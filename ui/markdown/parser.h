#pragma once

#include "ui/markdown/block.h"

namespace sightglass {

struct ParsedMarkdown {
    /// Where a top-level block or list item seems to begin. md4c reports no offsets, so it is a guess.
    struct Start {
        size_t block = 0;
        size_t offset = 0;
    };

    std::vector<Block> blocks;
    std::vector<Start> starts;
};

/// Reads GitHub's Markdown, except that every line break is kept, and that HTML is ordinary text but for
/// `<details>` and a table's `<br>`.
ParsedMarkdown parseMarkdown(std::string_view source);

} // namespace sightglass
