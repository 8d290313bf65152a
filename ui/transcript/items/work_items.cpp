#include "core/json/text.h"
#include "ui/requests/call_heading.h"
#include "ui/requests/change_blocks.h"
#include "ui/requests/text_labels.h"
#include "ui/transcript/items/items.h"

namespace sightglass {
namespace {

constexpr size_t startOfText = 4000;

/// Arguments that are still arriving, or are no JSON, are one text.
Json valueIn(std::string_view data)
{
    const Json json = trimmed(data).ends_with('}') ? Json::parseOrAbsent(data) : Json();
    return json.exists() ? json : Json(data);
}

class ToolItem : public Item
{
    Face present(const Row &row, Document &body, RowChange) override
    {
        const ToolRow &tool = *row.as<ToolRow>();
        const bool failed = row.progress == Progress::Failed;
        const CallHeading heading = headingOf(tool.name, *tool.facts);
        Face face = card({.icon = heading.icon,
                          .iconColor = Color::Tool,
                          .title = heading.verb,
                          .titleType = heading.verbIsName ? Type::Data : Type::InterfaceMedium,
                          .detail = heading.subject,
                          .detailType = Type::Data,
                          .detailColor = heading.subject.isEmpty() ? Color::Faint : Color::Muted,
                          .tally = heading.tally,
                          .status = row.progress,
                          .note = durationOf(row)});
        if (tool.repaired)
            face.header.pill = Pill{tr("Repaired"), Color::Warning};
        if (!tool.agent.empty() && presentation().opensAgent)
            face.header.buttons.push_back({tr("Open subagent"), Hotspot::Action::OpenAgent});
        if (!row.text.empty() || tool.result || *tool.facts != CallFacts())
            face.fold = presentation().fold(failed);

        if (face.fold != Fold::Open && heading.subject.isEmpty())
            face.header.detail = hasHugeText(row) ? openingOf(row.text.opening(startOfText))
                                                  : summaryOf(valueIn(row.text.read()));
        body.setBlocks(face.fold == Fold::Open ? toolBlocks(row, presentation()) : std::vector<Block>());
        return face;
    }
};

class FileItem : public Item
{
    Face present(const Row &row, Document &body, RowChange) override
    {
        const Json &changes = row.as<FileRow>()->changes;
        const bool isNew = !changes.at(0)["before"].exists();
        const bool isGone = !changes.at(changes.size() - 1)["after"].exists();
        Face face{.header = {.style = RowHeader::Style::Bare,
                             .icon = isGone ? Icon::Trash : Icon::File,
                             .iconColor = Color::Faint,
                             .title = isGone ? tr("Deleted")
                                    : isNew  ? tr("Created")
                                             : tr("Changed"),
                             .titleColor = Color::Muted,
                             .detail = lineOf(row.text.read()),
                             .detailType = Type::Data,
                             .detailColor = Color::Text,
                             .tally = tallyOf(changes)},
                  .fold = presentation().fold(false),
                  .margins = {0, px(6), 0, px(6)}};
        const Room whole{.showsAll = presentation().showsAll};
        body.setBlocks(face.fold == Fold::Open ? changeBlocks(changes, whole) : std::vector<Block>());
        return face;
    }
};

class StepItem : public Item
{
    Face present(const Row &row, Document &body, RowChange) override
    {
        const bool isActive = row.progress == Progress::Active;
        Face face{.header = {.style = RowHeader::Style::Bare,
                             .icon = Icon::CircleCheck,
                             .iconColor = Color::Success,
                             .spins = isActive,
                             .title = openingOf(row.text.read()),
                             .titleType = isActive ? Type::InterfaceMedium : Type::Interface,
                             .titleColor = isActive ? Color::Text : Color::Muted,
                             .note = durationOf(row)},
                  .fold = presentation().hasWork ? presentation().fold(true) : Fold::Fixed};
        const StepRow &step = *row.as<StepRow>();
        const Json changes = Json::parseOrAbsent(step.summary);
        const bool hasChanges = changes.size() > 0;
        if (hasChanges && !presentation().hasWork)
            face.fold = presentation().fold(false);
        if (hasChanges && face.fold == Fold::Open) {
            body.setBlocks({dataBlock(tr("Changed in the state"), step.summary, presentation())});
        } else {
            face.header.detail = changes.isObject() ? summaryOf(changes) : openingOf(step.summary);
            body.setBlocks({});
        }
        if (step.waiting != StepRow::Waiting::No) {
            const bool isPlanned = step.waiting == StepRow::Waiting::ToBegin;
            face.header.icon = isPlanned ? Icon::CircleDashed : Icon::Clock;
            face.header.iconColor = isPlanned ? Color::Faint : Color::Accent;
            face.header.titleColor = isPlanned ? Color::Faint : Color::Muted;
            face.header.note = isPlanned ? tr("Planned") : tr("Open");
        } else if (presentation().isPaused) {
            face.header.icon = Icon::Pause;
            face.header.iconColor = Color::Warning;
            face.header.note = tr("Paused");
        } else if (row.progress == Progress::Failed) {
            face.header.icon = Icon::CircleX;
            face.header.iconColor = Color::Danger;
        } else if (row.progress == Progress::Stopped) {
            face.header.icon = Icon::CircleStop;
            face.header.iconColor = Color::Faint;
        }
        return face;
    }
};

class SubagentItem : public Item
{
    Face present(const Row &row, Document &body, RowChange) override
    {
        const SubagentRow &subagent = *row.as<SubagentRow>();
        const bool failed = row.progress == Progress::Failed;
        Face face = card({.icon = Icon::Bot,
                          .iconColor = Color::Accent,
                          .title = subagent.name.empty() ? tr("Subagent") : openingOf(subagent.name),
                          .status = row.progress,
                          .note = durationOf(row)});
        face.color = Color::Muted;
        if (presentation().hasWork || !row.text.empty() || !subagent.result.empty())
            face.fold = presentation().fold(true);

        std::vector<Block> blocks;
        if (face.fold != Fold::Open)
            face.header.detail = openingOf(row.text.opening(startOfText));
        if (face.fold == Fold::Open && !row.text.empty())
            blocks.push_back(hasHugeText(row) ? hugeMessageBlock(row, presentation())
                                              : plainBlock(toQString(row.text.read())));
        if (face.fold == Fold::Open && !subagent.result.empty())
            blocks.push_back(
                pagedBlock(failed ? tr("Error") : tr("Result"), subagent.result, presentation()));
        body.setBlocks(std::move(blocks));
        return face;
    }
};

class ActivityItem : public Item
{
    Face present(const Row &row, Document &body, RowChange) override
    {
        const ActivityRow &activity = *row.as<ActivityRow>();
        Face face = card({.icon = Icon::Activity,
                          .title = activity.type.empty() ? tr("Activity") : openingOf(activity.type),
                          .detailType = Type::Data});
        face.fold =
            !activity.content.exists() || activity.content.is("") ? Fold::Fixed : presentation().fold(false);
        if (face.fold == Fold::Open) {
            body.setBlocks({dataBlock(tr("Content"), activity.content.toText(), presentation())});
        } else {
            // Each frame would write out all of a list that keeps growing.
            if (activity.content.weight() <= longestWholeData)
                face.header.detail = summaryOf(activity.content);
            body.setBlocks({});
        }
        return face;
    }
};

} // namespace

std::vector<Block> toolBlocks(const Row &row, const Presentation &presentation)
{
    const ToolRow &tool = *row.as<ToolRow>();
    std::vector<Block> blocks =
        callBlocks(tool.name, row.text.empty() || hasHugeText(row) ? Json() : valueIn(row.text.read()),
                   *tool.facts, roomIn(presentation));
    if (hasHugeText(row))
        blocks.push_back(pagedBlock(Item::tr("Arguments"), row.text, presentation));
    // Where a diff or a title says it all, an empty result is no news.
    if (tool.result && (!tool.result->empty() || *tool.facts == CallFacts()))
        blocks.push_back(pagedBlock(row.progress == Progress::Failed ? Item::tr("Error") : Item::tr("Result"),
                                    *tool.result, presentation));
    else if (!tool.result && !tool.facts->output.empty())
        blocks.push_back(dataBlock(Item::tr("Output"), tool.facts->output, presentation));
    return blocks;
}

std::unique_ptr<Item> makeToolItem()
{
    return std::make_unique<ToolItem>();
}

std::unique_ptr<Item> makeFileItem()
{
    return std::make_unique<FileItem>();
}

std::unique_ptr<Item> makeStepItem()
{
    return std::make_unique<StepItem>();
}

std::unique_ptr<Item> makeSubagentItem()
{
    return std::make_unique<SubagentItem>();
}

std::unique_ptr<Item> makeActivityItem()
{
    return std::make_unique<ActivityItem>();
}

} // namespace sightglass
