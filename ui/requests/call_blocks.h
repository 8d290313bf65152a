#pragma once

#include "core/approvals/question.h"
#include "ui/requests/code_blocks.h"

namespace sightglass {

// A call as a person must read it to judge it. The chat's card and tool rows, the queue and the log all show
// these blocks, so they cannot differ in what they let be seen.

/// How much of each value shows.
struct Room {
    int lines = 0; ///< Any more lie behind "N more lines".
    bool showsAll = false;
};

/// A label is cut off where the window is narrow, so a longer name is also given where lines wrap.
inline constexpr size_t longestLabel = 48;
/// With `name` as its label, and as much of it showing as there is room for.
Block fitted(Block block, std::string_view name, Room room);
Unchanged unchangedIn(Room room);

/// Short values are listed together. A command, a query, a file or an edit of one has a block to itself.
/// With no tool, they are a question's details.
std::vector<Block> argumentBlocks(std::string_view tool, const Json &arguments, Room room);
/// The same, after the diffs or the title that the agent has given the call, and before its places.
std::vector<Block> callBlocks(std::string_view tool, const Json &arguments, const CallFacts &facts,
                              Room room);
/// One part of a question: its description, its arguments, and with the last part the question's details.
std::vector<Block> partBlocks(const Question &question, size_t part, Room room);
/// What a person has changed in the arguments, as diffs.
std::vector<Block> editBlocks(std::string_view tool, const Json &before, const Json &after, Room room);

/// An object as `service: "checkout", window: "6h"`, as far as one line could show it.
QString summaryOf(const Json &arguments);

} // namespace sightglass
