#include "core/protocols/acp/updates.h"

#include "core/events/rules.h"
#include "core/json/text.h"
#include "core/protocols/acp/content.h"
#include "core/protocols/acp/rules.h"

namespace sightglass::acp {
namespace {

extension::Plan planOf(const Json &entries)
{
    using enum extension::StepStatus;
    Json steps = Json::array();
    for (const Json &entry : entries.items()) {
        const Json &status = entry["status"];
        steps.append(extension::valueOf(
            extension::PlanStep{entry["content"].string(), status.is("completed")     ? Done
                                                           : status.is("in_progress") ? Active
                                                                                      : Planned}));
    }
    return {steps};
}

extension::Commands commandsOf(const Json &listed)
{
    Json commands = Json::array();
    for (const Json &each : listed.items()) {
        commands.append(extension::valueOf(extension::SlashCommand{
            each["name"].string(), each["description"].string(), each["input"]["hint"].string()}));
    }
    return {commands};
}

extension::ContextUse contextUseOf(const Json &update)
{
    const Json &amount = update["cost"]["amount"];
    return {update["used"].toInteger(), update["size"].toInteger(), amount.isNumber() ? amount : Json(),
            update["cost"]["currency"].string()};
}

} // namespace

bool isSpeechOrWork(const Json &update)
{
    constexpr auto kinds =
        std::to_array<std::string_view>({"agent_message_chunk", "agent_thought_chunk", "user_message_chunk",
                                         "tool_call", "tool_call_update", "plan"});
    return isAmong(update["sessionUpdate"].string(), kinds);
}

void Updates::take(const Json &update)
{
    const std::string &kind = update["sessionUpdate"].string();
    Output &output = m_turns.output();
    if (kind == "agent_message_chunk") {
        takeChunk(Turns::Voice::Agent, update);
    } else if (kind == "agent_thought_chunk") {
        takeChunk(Turns::Voice::Thought, update);
    } else if (kind == "user_message_chunk") {
        takeChunk(Turns::Voice::User, update);
    } else if (kind == "tool_call" || kind == "tool_call_update") {
        takeCall(update, kind == "tool_call" ? Calls::Source::Announcement : Calls::Source::Update);
    } else if (kind == "plan") {
        m_turns.endText();
        output.say(planOf(update["entries"]));
    } else if (kind == "available_commands_update") {
        output.say(commandsOf(update["availableCommands"]));
    } else if (kind == "current_mode_update") {
        takeMode(update["currentModeId"].string());
    } else if (kind == "config_option_update") {
        m_settings.take(update);
        output.say(m_settings.toEvent());
    } else if (kind == "usage_update") {
        // After a cancel OpenCode says zero, although its context is as full as before.
        if (update["used"].toInteger() != 0)
            output.say(contextUseOf(update));
    } else if (kind == "notice") {
        m_turns.notice(
            std::string(trimmed(update["title"].string() + '\n' + update["description"].string())));
    } else if (kind.empty()) {
        reportInvalid(update, "sessionUpdate");
    } else if (kind != "session_info_update") {
        m_turns.problems().report(
            rules::frameUnused, "Sightglass does not show updates of the kind " + inQuotes(kind) + '.', kind);
    }
}

bool Updates::takeModeNote(const Json &update)
{
    constexpr std::string_view mark = "[MODE_UPDATE] ";
    const std::string &text = update["content"]["text"].string();
    if (!update["sessionUpdate"].is("agent_message_chunk") || !text.starts_with(mark))
        return false;
    const std::string id = text.substr(mark.size());
    if (id.empty() || id.find_first_of(" \n") != std::string::npos)
        return false;
    takeMode(id);
    return true;
}

void Updates::takeChunk(Turns::Voice voice, const Json &update)
{
    if (const std::optional<std::string> text = textIn(update["content"]))
        return m_turns.speak(voice, update["messageId"].string(), *text);
    std::optional<extension::Media> media = mediaIn(update["content"]);
    if (!media)
        return reportInvalid(update, "content");
    m_turns.endText();
    media->role = voice == Turns::Voice::User ? extension::Role::User : extension::Role::Agent;
    m_turns.output().say(std::move(*media));
}

void Updates::takeCall(const Json &update, Calls::Source source)
{
    if (!update["toolCallId"].isString())
        return reportInvalid(update, "toolCallId");
    if (endsCall(update))
        m_questions.lapseWithCall(update["toolCallId"].string());
    m_calls.take(update, source);
}

void Updates::takeMode(const std::string &id)
{
    m_settings.setMode(id);
    m_turns.output().say(m_settings.toEvent());
    m_turns.notice("The mode is now " + m_settings.nameOfMode(id).value_or(id) + '.');
}

void Updates::reportInvalid(const Json &update, std::string_view lacking)
{
    m_turns.problems().report(rules::rpcParamsInvalid,
                              "An update has no usable " + inQuotes(lacking) + ": "
                                  + abbreviated(update.serialize(), 120),
                              lacking);
}

} // namespace sightglass::acp
