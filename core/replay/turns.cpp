#include "core/replay/turns.h"

#include "core/json/text.h"
#include "core/overloaded.h"
#include "core/transcript/surface_text.h"

#include <array>

namespace sightglass {
namespace {

using Members = std::vector<Json::Member>;

template <typename Enum>
std::string_view nameIn(const auto &names, Enum value)
{
    return names.at(static_cast<size_t>(value));
}

constexpr std::array<std::string_view, 4> standingNames = {"undecided", "intermediate", "final",
                                                           "incomplete"};
constexpr std::array<std::string_view, 4> progressNames = {"active", "done", "failed", "stopped"};
constexpr auto verdictNames = std::to_array<std::string_view>(
    {"approved", "rejected", "answered", "dismissed", "continued", "stepped"});

std::string_view statusOf(const Row &row, const ApprovalRow &approval)
{
    if (approval.verdict)
        return nameIn(verdictNames, *approval.verdict);
    return row.progress == Progress::Active ? "waiting" : "unanswered";
}

std::string_view statusOf(const Row &row, const StepRow &step)
{
    if (step.waiting != StepRow::Waiting::No)
        return step.waiting == StepRow::Waiting::ToBegin ? "pending" : "active";
    return row.progress == Progress::Stopped ? "failed" : nameIn(progressNames, row.progress);
}

Json actionsOf(const Question &question)
{
    Json actions = Json::array();
    for (const Question::Action &action : question.actions)
        actions.append(Json::object({{"name", action.name}, {"arguments", action.arguments}}));
    return actions;
}

Members membersOf(const Row &row)
{
    const std::string_view progress = nameIn(progressNames, row.progress);
    const Overloaded describe{
        [&](const TextRow &text) -> Members {
            const bool fromAgent = row.speaker == Speaker::Assistant;
            return {{"kind", "text"},
                    {"text", row.text.read()},
                    {"standing", fromAgent ? nameIn(standingNames, text.standing) : Json()}};
        },
        [&](const ReasoningRow &reasoning) -> Members {
            return {{"kind", "reasoning"},
                    {"text", row.text.read()},
                    {"encrypted", reasoning.encrypted ? Json(true) : Json()}};
        },
        [&](const ToolRow &tool) -> Members {
            return {
                {"kind", "tool"},
                {"id", tool.callId},
                {"name", tool.name},
                {"arguments", row.text.read()},
                {"title", Json::unlessEmpty(tool.facts->title)},
                {"toolKind", tool.facts->kind == CallKind::Other ? Json() : Json(nameOf(tool.facts->kind))},
                {"places", tool.facts->places},
                {"changes", tool.facts->changes},
                {"result", tool.result ? Json(tool.result->read()) : Json()},
                {"status", progress},
                {"repaired", tool.repaired ? Json(true) : Json()}};
        },
        [&](const StepRow &step) -> Members {
            return {{"kind", "step"},
                    {"id", step.stepId},
                    {"title", row.text.read()},
                    {"summary", Json::unlessEmpty(step.summary)},
                    {"status", statusOf(row, step)}};
        },
        [&](const SubagentRow &subagent) -> Members {
            return {{"kind", "subagent"},
                    {"name", subagent.name},
                    {"description", Json::unlessEmpty(row.text.read())},
                    {"result", Json::unlessEmpty(subagent.result.read())},
                    {"status", progress}};
        },
        [&](const ActivityRow &activity) -> Members {
            return {{"kind", "activity"}, {"activityType", activity.type}, {"content", activity.content}};
        },
        [&](const ApprovalRow &approval) -> Members {
            const Question &question = approval.question;
            return {{"kind", "approval"},
                    {"id", question.id},
                    {"prompt", question.prompt},
                    {"actions", actionsOf(question)},
                    {"details", question.details},
                    {"status", statusOf(row, approval)},
                    {"answer", Json::unlessEmpty(row.text.read())}};
        },
        [&](const ErrorRow &error) -> Members {
            return {{"kind", "error"},
                    {"text", row.text.read()},
                    {"code", Json::unlessEmpty(error.code)},
                    {"details", Json::unlessEmpty(error.details)}};
        },
        [&](const MediaRow &media) -> Members {
            return {{"kind", "media"},
                    {"mimeType", media.mimeType},
                    {"name", Json::unlessEmpty(row.text.read())},
                    {"location", Json::unlessEmpty(media.location)}};
        },
        [&](const NoticeRow &) -> Members { return {{"kind", "notice"}, {"text", row.text.read()}}; },
        [&](const CheckpointRow &checkpoint) -> Members {
            return {{"kind", "checkpoint"}, {"id", checkpoint.checkpointId}, {"before", row.text.read()}};
        },
        [&](const FileRow &file) -> Members {
            return {{"kind", "file"}, {"path", row.text.read()}, {"changes", file.changes}};
        },
        [](const PreviewRow &) -> Members { return {}; },
        [&](const SurfaceRow &surface) -> Members {
            const std::vector<std::string> strings = stringsOf(surface);
            return {{"kind", "surface"},
                    {"surfaceId", Json::unlessEmpty(surface.surfaceId)},
                    {"strings", Json::array({strings.begin(), strings.end()})},
                    {"dataModel", surface.data},
                    {"status", progress}};
        },
    };
    return row.kind.visit(describe);
}

std::string lineOf(const Row &row)
{
    const auto tagged = [](std::string_view tag, const std::string &text) {
        return '[' + std::string(tag) + ']' + (text.empty() ? "" : ' ' + text);
    };
    const Overloaded describe{
        [&](const TextRow &text) {
            const std::string &recipient = row.delivery->recipient;
            const std::string address(trimmed(row.author + (recipient.empty() ? "" : " to " + recipient)));
            return (address.empty() ? "" : address + ": ") + row.text.read()
                 + (text.standing == Standing::Incomplete && row.progress == Progress::Failed ? " [cut short]"
                                                                                              : "");
        },
        [&](const ReasoningRow &) {
            return tagged("reasoning", row.text.empty() ? "hidden by the provider" : row.text.read());
        },
        [&](const ToolRow &tool) {
            const std::string_view ending = row.progress == Progress::Failed ? "failed" : "result";
            return tagged("tool", tool.name + ' ' + (row.text.empty() ? tool.facts->title : row.text.read()))
                 + (tool.result ? '\n' + tagged(ending, tool.result->read()) : "");
        },
        [&](const StepRow &step) {
            return tagged(step.waiting == StepRow::Waiting::ToBegin ? "planned" : "step",
                          row.text.read() + (step.summary.empty() ? "" : ": " + step.summary));
        },
        [&](const SubagentRow &subagent) {
            return tagged("subagent", subagent.name + (row.text.empty() ? "" : ": " + row.text.read()));
        },
        [&](const ActivityRow &activity) {
            return tagged("activity", activity.type + ' ' + activity.content.serialize());
        },
        [&](const ApprovalRow &approval) {
            std::string request = approval.question.prompt;
            for (const Question::Action &action : approval.question.actions)
                request += ' ' + action.name + ' ' + action.arguments.toText();
            request += ' ' + approval.question.details.toText();
            return tagged(statusOf(row, approval), std::string(trimmed(request)));
        },
        [&](const ErrorRow &) { return tagged("error", row.text.read()); },
        [&](const MediaRow &media) {
            if (media.mimeType == citationType)
                return tagged(citationType, std::string(trimmed(row.text.read() + ' ' + media.location)));
            return tagged(media.mimeType, row.text.empty() ? media.location : row.text.read());
        },
        [&](const NoticeRow &) { return tagged("note", row.text.read()); },
        [&](const CheckpointRow &checkpoint) { return tagged("checkpoint", checkpoint.checkpointId); },
        [&](const FileRow &) { return tagged("changed", row.text.read()); },
        [&](const PreviewRow &) { return tagged("preview", row.text.read()); },
        [&](const SurfaceRow &surface) { return tagged("surface", textOf(surface, " | ")); },
    };
    return row.kind.visit(describe);
}

} // namespace

Json turnsOf(const RowList &rows)
{
    Json turns = Json::array();
    std::optional<Speaker> speaker;
    for (const Row *row = rows.first(); row; row = rows.next(row->id)) {
        if (row->as<PreviewRow>())
            continue;
        if (speaker != row->speaker)
            turns.append(Json::object(
                {{"role", row->speaker == Speaker::User ? "user" : "assistant"}, {"rows", Json::array()}}));
        speaker = row->speaker;

        Json json = Json::object(membersOf(*row));
        if (!json["id"].exists())
            json.set("id", Json::unlessEmpty(row->messageId));
        json.set("author", Json::unlessEmpty(row->author));
        json.set("to", Json::unlessEmpty(row->delivery->recipient));
        json.set("delivery", Json::unlessEmpty(nameOf(row->delivery->state)));
        if (row->attempt->count > 0)
            json.set("attempt",
                     Json::object({{"number", row->attempt->number}, {"of", row->attempt->count}}));
        if (const Row *step = rows.find(row->step))
            json.set("step", step->as<StepRow>()->stepId);
        if (const Row *subagent = rows.find(row->subagent))
            json.set("subagent", subagent->as<SubagentRow>()->name);
        turns.editItems().back().edit("rows")->append(std::move(json));
    }
    return turns;
}

Json previewOf(const RowList &rows, RowId preview)
{
    const Row *row = rows.find(preview);
    if (!row)
        return nullptr;
    const Row *step = rows.find(row->step);
    return Json::object(
        {{"text", row->text.read()}, {"step", step ? Json(step->as<StepRow>()->stepId) : nullptr}});
}

std::string plainTextOf(const RowList &rows)
{
    std::string text;
    std::optional<Speaker> speaker;
    for (const Row *row = rows.first(); row; row = rows.next(row->id)) {
        if (speaker != row->speaker)
            text.append(speaker ? "\n" : "").append(row->speaker == Speaker::User ? "You:\n" : "Agent:\n");
        speaker = row->speaker;
        text += lineOf(*row) + '\n';
    }
    return harmlessInTerminal(text);
}

std::string harmlessInTerminal(std::string_view text)
{
    const std::string valid = toValidUtf8(text);
    std::string safe;
    safe.reserve(valid.size());
    for (size_t index = 0; index < valid.size(); ++index) {
        const auto byte = static_cast<unsigned char>(valid[index]);
        const bool isC1 = byte == 0xC2 && static_cast<unsigned char>(valid[index + 1]) < 0xA0;
        if (byte == '\r' && valid[index + 1] == '\n')
            continue;
        if (isC1 || byte == 0x7F || (byte < ' ' && byte != '\n' && byte != '\t'))
            appendCodePoint(safe, 0xFFFD);
        else
            safe += valid[index];
        index += isC1 ? 1 : 0;
    }
    return safe;
}

} // namespace sightglass
