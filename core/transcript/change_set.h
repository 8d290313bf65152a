#pragma once

#include "core/transcript/row.h"

#include <vector>

namespace sightglass {

/// What turns one copy of the rows into the next. Apply the four lists in the order they are declared,
/// each from front to back; an index refers to the rows as they are at that moment.
struct ChangeSet {
    struct Removal {
        size_t index = 0;
        size_t count = 0;
    };
    struct Insertion {
        size_t index = 0;
        std::vector<Row> rows;
    };
    /// The row keeps its id; anything else may differ.
    struct Update {
        size_t index = 0;
        Row row;
    };
    /// Only the row's text has changed, by growing.
    struct Append {
        size_t index = 0;
        PagedText text; ///< What it has grown by.
    };

    std::vector<Removal> removals;
    std::vector<Insertion> insertions;
    std::vector<Update> updates;
    std::vector<Append> appends;

    bool isEmpty() const
    {
        return removals.empty() && insertions.empty() && updates.empty() && appends.empty();
    }
    /// The index before which no row changes; the largest there is if nothing does.
    size_t firstIndex() const;
    void applyTo(std::vector<Row> &rows) const;

    /// Updates rows in place for as long as the ids of the two agree, and replaces the rest.
    static ChangeSet between(const std::vector<Row> &before, const std::vector<Row> &after);
};

} // namespace sightglass
