#pragma once

#include "ui/markdown/language.h"

namespace sightglass {

struct HighlightedLine {
    struct Span {
        int start = 0;
        int length = 0;
        Token token = Token::Keyword;
    };

    std::vector<Span> spans;
    const Language::Region *openRegion = nullptr; ///< The string or comment that goes on in the next line.
};

/// Needs nothing of earlier lines but their open region, so a stream is lexed only where it grows.
HighlightedLine highlightLine(const Language &language, QStringView line, const Language::Region *openRegion);

} // namespace sightglass
