#include "ui/transcript/items/items.h"

#include "core/approvals/doubled_keys.h"
#include "core/json/text.h"
#include "core/overloaded.h"
#include "ui/requests/marked_text.h"
#include "ui/theme/wording.h"

namespace sightglass {
namespace {

constexpr int cappedLines = 12;
constexpr size_t openingBytes = 200;

Block cappedBlock(const QString &label, std::string_view data, const Presentation &presentation)
{
    const QString text = toQString(data);
    return {.kind = Block::Kind::Code,
            .texts = markedOutput(text),
            .label = label,
            .source = text,
            .wraps = true,
            .maxLines = cappedLines,
            .showsAll = presentation.showsAll};
}

} // namespace

std::unique_ptr<Item> makeItem(const Row &row, const Presentation &presentation)
{
    const Overloaded make{
        [&](const TextRow &) { return row.speaker == Speaker::User ? makeUserItem() : makeAssistantItem(); },
        [](const ReasoningRow &) { return makeReasoningItem(); },
        [](const ToolRow &) { return makeToolItem(); },
        [](const StepRow &) { return makeStepItem(); },
        [](const SubagentRow &) { return makeSubagentItem(); },
        [](const ActivityRow &) { return makeActivityItem(); },
        [](const ApprovalRow &) { return makeApprovalItem(); },
        [](const ErrorRow &) { return makeErrorItem(); },
        [](const MediaRow &) { return makeMediaItem(); },
        [](const NoticeRow &) { return makeNoticeItem(); },
        [](const CheckpointRow &) { return makeCheckpointItem(); },
        [](const PreviewRow &) { return makePreviewItem(); },
        [](const SurfaceRow &) { return makeSurfaceItem(); },
        [](const FileRow &) { return makeFileItem(); },
    };
    std::unique_ptr<Item> item = row.kind.visit(make);
    item->update(row, presentation, RowChange::Any);
    return item;
}

QString durationOf(const Row &row)
{
    const bool isKnown = row.progress != Progress::Active && row.startedAt > 0 && row.endedAt > row.startedAt;
    return isKnown ? durationText(row.endedAt - row.startedAt) : QString();
}

std::optional<Pill> pillOf(Delivery::State state)
{
    switch (state) {
    case Delivery::State::Sending:
        return Pill{Item::tr("Sending"), Color::Muted, Icon::Clock};
    case Delivery::State::Queued:
        return Pill{Item::tr("Queued"), Color::Muted, Icon::Clock};
    case Delivery::State::HandedOver:
        return Pill{Item::tr("Typed in"), Color::Muted, Icon::Terminal};
    case Delivery::State::Delivered:
        return Pill{Item::tr("Delivered"), Color::Muted, Icon::Check};
    case Delivery::State::Failed:
        return Pill{Item::tr("Not delivered"), Color::Danger, Icon::CircleX};
    case Delivery::State::Unknown:
        break;
    }
    return std::nullopt;
}

QString openingOf(std::string_view text)
{
    return toQString(abbreviated(trimmed(text), openingBytes)).simplified();
}

Room roomIn(const Presentation &presentation)
{
    return {cappedLines, presentation.showsAll};
}

Block dataBlock(const QString &label, std::string_view data, const Presentation &presentation)
{
    if (data.size() > longestWholeData)
        return pagedBlock(label, data, presentation);
    const std::string_view content = trimmed(data);
    const bool looksLikeJson = content.starts_with('{') || content.starts_with('[');
    const bool mayBeComplete = looksLikeJson && (content.ends_with('}') || content.ends_with(']'));
    const Json json = mayBeComplete ? Json::parseOrAbsent(content) : Json();
    // Written anew, a doubled key would have one value.
    const bool isIndented = json.exists() && !hasDoubledKey(json);
    Block block =
        cappedBlock(label, isIndented ? json.serialize(Json::Layout::Indented) : data, presentation);
    block.language = looksLikeJson ? "json" : "";
    return block;
}

Block pagedBlock(const QString &label, const PagedText &data, const Presentation &presentation,
                 bool isGrowing)
{
    if (data.size() <= longestWholeData)
        return dataBlock(label, data.read(), presentation);
    const size_t count = partCountOf(data);
    const auto chosen = presentation.parts.find(label);
    const size_t part = std::min(chosen != presentation.parts.end() ? chosen->second
                                 : isGrowing                        ? count
                                                                    : 0,
                                 count - 1);
    const std::string text = partOf(data, part).read();
    Block block = cappedBlock(label, std::string_view(text).substr(0, text.size() - text.ends_with('\n')),
                              presentation);
    block.whole = data;
    block.part = part;
    block.caption = Item::tr("part %1 of %2").arg(numberText(qint64(part) + 1), numberText(qint64(count)));
    return block;
}

Block hugeMessageBlock(const Row &row, const Presentation &presentation)
{
    return pagedBlock(Item::tr("A very long message"), row.text, presentation,
                      row.progress == Progress::Active);
}

} // namespace sightglass
