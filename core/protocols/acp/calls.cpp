#include "core/protocols/acp/calls.h"

#include "core/events/call_events.h"
#include "core/json/text.h"
#include "core/protocols/acp/content.h"
#include "core/protocols/acp/rules.h"
#include "core/protocols/acp/wire.h"

#include <algorithm>

namespace sightglass::acp {
namespace {

/// The kind, so that one rule serves every agent. Never the title, which the model can choose.
std::string toolNameOf(const Json &fields)
{
    const std::string &kind = fields["kind"].string();
    if (!kind.empty() && kind != "other")
        return kind;
    return fields["name"].string().empty() ? "other" : fields["name"].string();
}

CallKind kindNamed(std::string_view name)
{
    constexpr auto names = namesOf(CallKind());
    const size_t index = std::ranges::find(names, name) - names.begin();
    return index < names.size() ? CallKind(index) : CallKind::Other;
}

bool isDiff(const Json &item)
{
    return item["type"].is("diff");
}

std::string outputTextOf(const Json &content)
{
    std::string text;
    for (const Json &item : content.items()) {
        if (const std::optional<std::string> words = textIn(item["content"]))
            text += (text.empty() ? "" : "\n") + *words;
    }
    return text;
}

Json resultOf(const Json &fields)
{
    std::string text = outputTextOf(fields["content"]);
    // Codex names a terminal that the client never made, and has the output only here.
    const Json &raw = fields["rawOutput"];
    for (const Json *other : {&raw["formatted_output"], &raw["output"], &raw}) {
        if (text.empty() && other->hasValue())
            text = other->toText();
    }
    std::vector<Json> blocks = {Json::object({{"text", text}})};
    for (const Json &item : fields["content"].items()) {
        if (item["content"].isObject() && !textIn(item["content"]))
            blocks.push_back(item["content"]);
    }
    return contentOf(blocks);
}

} // namespace

void Calls::take(const Json &update, Source source)
{
    const std::string &id = update["toolCallId"].string();
    const Call *known = lookUp(m_calls, id);
    // An id may be announced twice for one call, and be used again once that is over.
    const bool isOver = known && (known->turn != m_turns.number() || !known->resultId.empty());
    const bool isNew =
        !known
        || (isOver && source != Source::Update && (known->turn != m_turns.number() || !endsCall(update)));
    if (!known && source == Source::Update)
        m_turns.problems().report(rules::callUnannounced,
                                  "Tool call " + inQuotes(id) + " is updated, and was never announced.");
    Call &call = m_calls[id];
    if (isNew)
        call = {.turn = m_turns.number()};
    for (const std::string_view key :
         {"title", "name", "kind", "status", "content", "locations", "rawInput", "rawOutput"}) {
        if (update[key].hasValue())
            call.fields.set(key, update[key]);
    }
    if (isNew) {
        const std::string parent = m_turns.parentOfCall();
        m_turns.output().send(
            EventType::ToolCallStart,
            {{"toolCallId", id}, {"toolCallName", toolNameOf(call.fields)}, {"parentMessageId", parent}});
        m_withoutArguments.insert(id);
    }
    describe(id, update);
    const bool isRunning = call.fields["status"].is("in_progress") && call.fields["rawInput"].size() > 0;
    if (isRunning || source == Source::Permission || endsCall(call.fields))
        endArguments(id);
    const bool changesResult =
        endsCall(update) || update["content"].hasValue() || update["rawOutput"].hasValue();
    if (endsCall(call.fields) && changesResult)
        sendResult(id, call);
}

Json Calls::actionOf(const std::string &id) const
{
    const Json &fields = m_calls.at(id).fields;
    return Json::object({{"name", toolNameOf(fields)}, {"arguments", argumentsOf(fields)}});
}

void Calls::settle()
{
    while (!m_withoutArguments.empty())
        endArguments(std::string(*m_withoutArguments.begin()));
}

void Calls::describe(const std::string &id, const Json &update)
{
    extension::CallDetails details{id};
    if (update["title"].isString())
        details.title = update["title"].string();
    if (update["kind"].isString())
        details.kind = kindNamed(update["kind"].string());
    for (const Json &place : update["locations"].items())
        details.places.append(
            extension::valueOf(extension::CallPlace{relative(place["path"]), place["line"].toInteger()}));
    for (const Json &item : update["content"].items()) {
        if (!isDiff(item))
            continue;
        extension::FileChange change{relative(item["path"]), {}, item["newText"].string()};
        // Agents give a new file an empty old text, where the protocol has none.
        if (!item["oldText"].string().empty())
            change.before = item["oldText"].string();
        details.changes.append(extension::valueOf(std::move(change)));
    }
    if (update["content"].isArray() && !endsCall(update))
        details.output = outputTextOf(update["content"]);
    m_turns.output().say(std::move(details));
}

void Calls::endArguments(const std::string &id)
{
    if (m_withoutArguments.erase(id) == 0)
        return;
    m_turns.output().send(EventType::ToolCallArgs,
                          {{"toolCallId", id}, {"delta", argumentsOf(m_calls.at(id).fields).serialize()}});
    m_turns.output().send(EventType::ToolCallEnd, {{"toolCallId", id}});
}

void Calls::sendResult(const std::string &id, Call &call)
{
    if (call.resultId.empty())
        call.resultId = m_turns.newId("result");
    const bool hasFailed = call.fields["status"].is("failed");
    m_turns.output().send(EventType::ToolCallResult,
                          {{"messageId", call.resultId},
                           {"toolCallId", id},
                           {"content", resultOf(call.fields)},
                           {"metadata", hasFailed ? extension::marked(extension::Mark::Failed) : Json()}});
}

// Rules go by arguments, and Gemini CLI sends none, so what tells one call from another is added to them.
Json Calls::argumentsOf(const Json &fields) const
{
    const Json &raw = fields["rawInput"];
    Json arguments = raw.isObject() ? raw : Json::object({{"input", raw}});
    const auto supply = [&](std::string_view key, const Json &value) {
        if (!arguments[key].exists())
            arguments.set(key, value);
    };
    if (fields["kind"].is("execute")) {
        supply("command", fields["title"]);
        return arguments;
    }
    std::vector<Json> diffs;
    std::ranges::copy_if(fields["content"].items(), std::back_inserter(diffs), isDiff);
    const bool isBare = arguments.size() == 0;
    if ((isBare && diffs.empty()) || toolNameOf(fields) == "other")
        supply("title", fields["title"]);
    std::set<std::string> paths;
    for (const std::string_view list : {"locations", "content"}) {
        for (const Json &item : fields[list].items()) {
            if (item["path"].isString())
                paths.insert(relative(item["path"]));
        }
    }
    if (!paths.empty())
        supply("path", paths.size() == 1 ? Json(*paths.begin()) : Json::array({paths.begin(), paths.end()}));
    if (isBare && diffs.size() == 1) {
        supply("oldText", diffs.front()["oldText"].string());
        supply("newText", diffs.front()["newText"].string());
    } else if (isBare && !diffs.empty()) {
        supply("diffs", Json::array(std::move(diffs)));
    }
    return arguments;
}

std::string Calls::relative(const Json &path) const
{
    const std::string &text = path.string();
    const size_t start = text.find_first_not_of('/', m_folder.size());
    const bool isInside = !m_folder.empty() && text.starts_with(m_folder + '/') && start != std::string::npos;
    return isInside ? text.substr(start) : text;
}

} // namespace sightglass::acp
