#pragma once

#include "core/compare/ignored.h"
#include "core/compare/side.h"

namespace sightglass {

/// One thing that happened in a run, without what is ignored.
struct ComparedItem {
    enum class Kind { User, Text, Reasoning, Tool, Step, Approval, Error, Other, State, Outcome };
    struct Field {
        std::string label; ///< Empty for the item's own words.
        std::string text;
        bool isData = false;
    };

    Kind kind = Kind::Other;
    std::string name; ///< Of a tool, a step or an author. Only items of one kind and name are lined up.
    std::vector<Field> fields; ///< The same ones for each item of a kind.
    double duration = 0; ///< Milliseconds; 0 if unknown.

    /// "tool get_weather", "final state".
    std::string title() const;
};

/// The side's rows in order, and then its final state and its outcome.
std::vector<ComparedItem> itemsOf(const Side &side, const Ignored &ignored);

} // namespace sightglass
