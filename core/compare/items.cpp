#include "core/compare/items.h"

#include "core/compare/call_index.h"
#include "core/json/text.h"
#include "core/overloaded.h"

#include <QCryptographicHash>

#include <algorithm>

namespace sightglass {
namespace {

using Aspect = Ignored::Aspect;
using Field = ComparedItem::Field;
using Kind = ComparedItem::Kind;
using Item = std::optional<ComparedItem>;

Field dataField(std::string label, std::string_view text, const Ignored &ignored)
{
    const Json data = Json::parseOrAbsent(text);
    return {std::move(label), data.exists() ? ignored.stripData(data) : ignored.strip(text), true};
}

Item toolItem(const Row &row, const ToolRow &tool, const Ignored &ignored)
{
    if (std::ranges::count(ignored.tools, tool.name) > 0)
        return std::nullopt;
    ComparedItem item{Kind::Tool, tool.name};
    if (!ignored.has(Aspect::Arguments))
        item.fields.push_back(
            dataField("arguments", trimmed(row.text.read()).empty() ? "{}" : row.text.read(), ignored));
    if (!ignored.has(Aspect::Arguments) && tool.facts->changes.exists())
        item.fields.push_back({"changes", ignored.stripData(tool.facts->changes), true});
    if (!ignored.has(Aspect::Results)) {
        item.fields.push_back(dataField("result", tool.result.value_or("(none)").read(), ignored));
        if (row.progress == Progress::Failed)
            item.fields.back().text.insert(0, "(failed) ");
    }
    return item;
}

Item approvalItem(const Row &row, const ApprovalRow &approval, const CallIndex &calls, const Ignored &ignored)
{
    std::string names;
    for (const Question::Action &action : approval.question.actions)
        names += (names.empty() ? "" : ", ") + action.name;
    ComparedItem item{
        Kind::Approval, names, {dataField("answer", approval.verdict ? row.text.read() : "(none)", ignored)}};
    if (!ignored.has(Aspect::Text))
        item.fields.insert(item.fields.begin(), {"", ignored.strip(approval.question.prompt)});
    // A review can hold calls that never reach the transcript as tools.
    Json asked = Json::array();
    for (const Question::Action &action : approval.question.actions) {
        if (action.arguments.exists() && std::ranges::count(ignored.tools, action.name) == 0)
            asked.append(action.arguments);
    }
    if (approval.question.details.exists())
        asked.append(calls.resolve(approval.question.details));
    if (!ignored.has(Aspect::Arguments)) {
        item.fields.insert(
            std::prev(item.fields.end()),
            {"about", asked.size() == 0 ? "" : ignored.stripData(asked.size() == 1 ? asked.at(0) : asked),
             true});
    }
    return item;
}

std::string describe(const MediaRow &media)
{
    constexpr qsizetype digestBytes = 6;
    const QByteArray digest =
        QCryptographicHash::hash(media.base64, QCryptographicHash::Sha256).first(digestBytes);
    return media.base64.empty() ? media.location : "content " + digest.toHex().toStdString();
}

Item itemOf(const Row &row, const CallIndex &calls, const Ignored &ignored)
{
    const auto unless = [&](Aspect aspect, ComparedItem item) {
        return ignored.has(aspect) ? Item() : std::move(item);
    };
    const auto words = [&] { return std::vector<Field>{{"", ignored.strip(trimmed(row.text.read()))}}; };
    const Overloaded take{
        [&](const TextRow &) -> Item {
            if (row.speaker == Speaker::User)
                return ComparedItem{Kind::User, {}, words()};
            return unless(Aspect::Text, {Kind::Text, ignored.has(Aspect::Steps) ? "" : row.author, words()});
        },
        [&](const ReasoningRow &) { return unless(Aspect::Reasoning, {Kind::Reasoning, {}, words()}); },
        [&](const ToolRow &tool) { return toolItem(row, tool, ignored); },
        [&](const StepRow &) { return unless(Aspect::Steps, {Kind::Step, ignored.strip(row.text.read())}); },
        [&](const SubagentRow &subagent) {
            return unless(Aspect::Steps, {Kind::Step, ignored.strip(subagent.name)});
        },
        [&](const ApprovalRow &approval) { return approvalItem(row, approval, calls, ignored); },
        [&](const ErrorRow &) -> Item { return ComparedItem{Kind::Error, {}, words()}; },
        [&](const ActivityRow &activity) -> Item {
            return ComparedItem{
                Kind::Other, activity.type, {{"", ignored.stripData(activity.content), true}}};
        },
        [&](const MediaRow &media) -> Item {
            return ComparedItem{Kind::Other, media.mimeType, {{"", ignored.strip(describe(media)), true}}};
        },
        [](const NoticeRow &) { return Item(); },
        [](const CheckpointRow &) { return Item(); },
        [](const FileRow &) { return Item(); },
        [](const PreviewRow &) { return Item(); },
        [&](const SurfaceRow &surface) -> Item {
            const Json content = Json::object({{"definition", surface.definition}, {"data", surface.data}});
            return ComparedItem{Kind::Other, "surface", {{"", ignored.stripData(content), true}}};
        },
    };
    return row.kind.visit(take);
}

Json withoutProse(const Json &value, const StringSet &prose)
{
    if (value.isString() && prose.contains(trimmed(value.string())))
        return "<text>";
    Json plain = value;
    for (size_t index = 0; index < value.items().size(); ++index)
        plain.exchange(index, withoutProse(value.at(index), prose));
    for (const auto &[key, member] : value.members())
        plain.set(key, withoutProse(member, prose));
    return plain;
}

/// Agents keep their answer in the state too, or the whole history with a provider's ids and counts. The rows
/// have all of that which counts.
Json stateWithoutEchoes(const Side &side, bool ignoresText)
{
    Json state = side.state;
    const auto isMessage = [](const Json &each) {
        return each["content"].exists() && (each["role"].isString() || each["type"].isString());
    };
    if (std::ranges::all_of(state["messages"].items(), isMessage) && state["messages"].isArray())
        state.take("messages");
    StringSet prose;
    for (const Row &row : side.rows) {
        if (ignoresText && row.speaker == Speaker::Assistant && row.as<TextRow>())
            prose.emplace(trimmed(row.text.read()));
    }
    // A word or two may well be a verdict, such as a classifier's.
    std::erase_if(prose, [](const std::string &text) { return std::ranges::count(text, ' ') < 2; });
    return withoutProse(state, prose);
}

} // namespace

std::string ComparedItem::title() const
{
    constexpr auto kinds =
        std::to_array<std::string_view>({"you", "text", "reasoning", "tool", "step", "approval", "error",
                                         "content", "final state", "outcome"});
    return std::string(kinds.at(size_t(kind))) + (name.empty() ? "" : ' ' + toValidUtf8(name));
}

std::vector<ComparedItem> itemsOf(const Side &side, const Ignored &ignored)
{
    std::vector<ComparedItem> items;
    const CallIndex calls(side.rows);
    for (const Row &row : side.rows) {
        if (Item item = itemOf(row, calls, ignored)) {
            item->duration = row.startedAt > 0 ? std::max(0.0, row.endedAt - row.startedAt) : 0;
            items.push_back(std::move(*item));
        }
    }
    const Json state =
        ignored.has(Aspect::Echoes) ? stateWithoutEchoes(side, ignored.has(Aspect::Text)) : side.state;
    if (!ignored.has(Aspect::State))
        items.push_back({Kind::State, {}, {{"", ignored.stripData(state), true}}});
    items.push_back({Kind::Outcome, {}, {{"", std::string(nameOf(side.run.outcome))}}});
    return items;
}

} // namespace sightglass
