#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace sightglass {

/// A stretch of a terminal's line that looks the same throughout.
struct TerminalSpan {
    struct Look {
        static constexpr int32_t defaultColor = -1;
        static constexpr int32_t rgbFlag = 1 << 24;

        // Each is the default, one of the sixteen named colours, or rgbFlag and 0xRRGGBB.
        int32_t foreground = defaultColor;
        int32_t background = defaultColor;
        bool isBold = false;
        bool isItalic = false;
        bool isUnderlined = false;
        bool isReversed = false;
        bool operator==(const Look &) const = default;
    };

    std::string text;
    Look look;
};

using TerminalLine = std::vector<TerminalSpan>;

/// What an agent's terminal shows at one moment.
struct TerminalScreen {
    static constexpr size_t longestScrollback = 2000;

    std::vector<std::shared_ptr<const TerminalLine>> scrollback; ///< The latest lines to have left the top.
    size_t scrolledCount = 0; ///< How many have ever left it.
    std::vector<TerminalLine> lines; ///< Without the blank ones at the bottom.
};

} // namespace sightglass
