#pragma once

#include "core/transcript/huge_text.h"
#include "ui/requests/call_blocks.h"
#include "ui/transcript/items/item.h"

namespace sightglass {

/// The item for a row of any kind, ready but for its width.
std::unique_ptr<Item> makeItem(const Row &row, const Presentation &presentation);

std::unique_ptr<Item> makeUserItem();
std::unique_ptr<Item> makeAssistantItem();
std::unique_ptr<Item> makePreviewItem();
std::unique_ptr<Item> makeReasoningItem();
std::unique_ptr<Item> makeToolItem();
std::unique_ptr<Item> makeFileItem();
std::unique_ptr<Item> makeStepItem();
std::unique_ptr<Item> makeSubagentItem();
std::unique_ptr<Item> makeActivityItem();
std::unique_ptr<Item> makeApprovalItem();
std::unique_ptr<Item> makeErrorItem();
std::unique_ptr<Item> makeMediaItem();
std::unique_ptr<Item> makeNoticeItem();
std::unique_ptr<Item> makeCheckpointItem();
std::unique_ptr<Item> makeSurfaceItem();

/// Empty unless the row has ended and both of its times are known.
QString durationOf(const Row &row);

/// As much of the beginning of `text` as a header could show.
QString openingOf(std::string_view text);

/// The arguments and the result of a tool's row.
std::vector<Block> toolBlocks(const Row &row, const Presentation &presentation);
Room roomIn(const Presentation &presentation);
/// Data from the wire under a label, wrapped and capped. JSON is indented once it is complete.
Block dataBlock(const QString &label, std::string_view data, const Presentation &presentation);
/// The same, or one part of it if it is huge. Until the reader turns to another, that is the first, or the
/// last of a text that `isGrowing`.
Block pagedBlock(const QString &label, const PagedText &data, const Presentation &presentation,
                 bool isGrowing = false);
/// What a message is shown as where hasHugeText().
Block hugeMessageBlock(const Row &row, const Presentation &presentation);
/// Nothing if the state is unknown.
std::optional<Pill> pillOf(Delivery::State state);

} // namespace sightglass
