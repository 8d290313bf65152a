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
    const std::string_view content = trimmed(data);
    const bool looksLikeJson = content.starts_with('{') || content.starts_with('[');
    const bool mayBeComplete = looksLikeJson && (content.ends_with('}') || content.ends_with(']'));
    const Json json = mayBeComplete ? Json::parseOrAbsent(content) : Json();
    // Written anew, a doubled key would have one value.
    const QString text = json.exists() && !hasDoubledKey(json)
                           ? toQString(json.serialize(Json::Layout::Indented))
                           : toQString(data);
    return {.kind = Block::Kind::Code,
            .texts = markedOutput(text),
            .language = looksLikeJson ? "json" : "",
            .label = label,
            .source = text,
            .wraps = true,
            .maxLines = cappedLines,
            .showsAll = presentation.showsAll};
}

} // namespace sightglass
