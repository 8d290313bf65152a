#pragma once

#include "core/approvals/question.h"
#include "ui/markdown/block.h"

namespace sightglass {

// A call as a person must read it to judge it. The chat's card and tool rows, the queue and the log all show
// these blocks, so they cannot differ in what they let be seen.

/// How much of each value shows.
struct Room {
    int lines = 0; ///< Any more lie behind "N more lines".
    bool showsAll = false;
};

/// Short values are listed together. A command, a query, a file or an edit of one has a block to itself.
/// With no tool, they are a question's details.
std::vector<Block> argumentBlocks(std::string_view tool, const Json &arguments, Room room);
/// One part of a question: its description, its arguments, and with the last part the question's details.
std::vector<Block> partBlocks(const Question &question, size_t part, Room room);
/// What a person has changed in the arguments, as diffs.
std::vector<Block> editBlocks(std::string_view tool, const Json &before, const Json &after, Room room);

/// An object as `service: "checkout", window: "6h"`, as far as one line could show it.
QString summaryOf(const Json &arguments);

} // namespace sightglass
