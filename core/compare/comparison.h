#pragma once

#include "core/compare/items.h"
#include "core/compare/word_difference.h"

namespace sightglass {

/// Two runs or branches, lined up.
struct Comparison {
    /// An item of either side, with its counterpart if it has one.
    struct Pair {
        std::optional<ComparedItem> left;
        std::optional<ComparedItem> right;
        bool differs = false;
        std::vector<std::vector<Passage>> fields; ///< One for each of the item's.

        const ComparedItem &item() const { return left ? *left : right.value(); }
    };
    /// Something that differs between any two runs, and so is shown but is no difference.
    struct Measure {
        enum class Kind { Duration, TimeToFirstText, InputTokens, OutputTokens };

        Kind kind = Kind::Duration;
        // Milliseconds or tokens; nothing if unknown.
        std::optional<double> left;
        std::optional<double> right;

        bool isTime() const { return kind <= Kind::TimeToFirstText; }
        /// How much more the right side has, in percent.
        std::optional<double> growth() const;
        /// As "+12%"; empty if there is no growth to report.
        std::string growthText() const;
    };

    std::vector<Pair> pairs;
    std::vector<Measure> measures; ///< Those that either side has.
    size_t pairedIdCount = 0; ///< Of ids that differ, and were taken for the same.

    size_t differenceCount() const;
};

Comparison compare(const Side &left, const Side &right, Ignored ignored);

} // namespace sightglass
