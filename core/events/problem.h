#pragma once

#include "core/json/json.h"

#include <string>
#include <string_view>

namespace sightglass {

enum class Level {
    Fatal, ///< A strict client stops here.
    Warn,
    Lint, ///< Advice, which is shown apart and not counted as a problem.
};

std::string_view nameOf(Level level);

/// One way in which a stream can be wrong. The ids are public: add new ones, never rename.
struct CheckRule {
    std::string_view id;
    Level level = Level::Fatal;
    std::string_view repair; ///< What Sightglass does about it.
    std::string_view advice; ///< What the producer should send.
};

/// One fault, however often it was repeated.
struct Problem {
    const CheckRule *rule = nullptr;
    std::string message; ///< Describes the first occurrence.
    size_t entry = 0; ///< The journal entry of the first occurrence, counted from 1.
    std::string frame; ///< That occurrence's frame, untouched; empty if no one frame is at fault.
    size_t frameNumber = 0; ///< Counted from 1 through the journal; 0 if no one frame is at fault.
    int count = 1;

    bool isLint() const { return rule->level == Level::Lint; }
    bool operator==(const Problem &) const = default;
};

} // namespace sightglass
