#include "core/protocols/acp/acp_transformer.h"

#include <array>

namespace sightglass::acp {
namespace {

constexpr std::string_view words =
    "$/cancel_request 2.0 agent_message_chunk agent_thought_chunk agentCapabilities agentInfo allow_always "
    "allow_once amount audio authenticate authMethods available_commands_update availableCommands "
    "availableModels availableModes blob cachedReadTokens cachedWriteTokens cancelled category "
    "clientCapabilities clientInfo code completed config_option_update configId configOptions content cost "
    "currency current_mode_update currentModeId currentModelId currentValue cwd data delete description diff "
    "edit elicitation embeddedContext end_turn entries error execute failed fetch formatted_output fs "
    "fs/read_text_file "
    "fs/write_text_file hint image in_progress initialize input jsonrpc kind line list loads loadSession "
    "_meta model_usage quota "
    "locations max_tokens max_turn_requests mcpServers method methodId mode modeId model modelId models "
    "modes move newText notice oldText optionId options other outcome params path pauses pending plan "
    "priority prompt promptCapabilities protocolVersion rawInput rawOutput read readTextFile refusal "
    "reject_always reject_once requestId resource resource_link result search select selected "
    "session/cancel session/list session/load session/new session/prompt session/request_permission "
    "session/resume session/set_config_option session/set_mode session/set_model session/update "
    "session_info_update sessionCapabilities sessionId sessionUpdate size status stopReason "
    "switch_mode "
    "terminal think thoughtTokens title tool_call tool_call_update toolCall update uri usage usage_update "
    "used user_message_chunk wakes writeTextFile";

constexpr auto phrases = std::to_array<std::string_view>(
    {"[mode_update] ", "<session_context>", "</session_context>", "[function response: ", "<system-reminder>",
     "</system-reminder>", "<local-command-stdout>", "</local-command-stdout>"});

bool isMeasure(const Json &, std::string_view path)
{
    return matchesAny(path, {"id", "error/code", "params/protocolversion", "params/requestid",
                             "params/update/used", "params/update/size", "params/update/cost/amount",
                             "result/protocolversion", "result/usage/*"});
}

std::optional<Vocabulary::StreamPart> streamPartOf(std::string_view, const Json &update)
{
    const std::string &kind = update["sessionUpdate"].string();
    if (!kind.starts_with("agent_"))
        return std::nullopt;
    return Vocabulary::StreamPart{kind + '/' + update["messageId"].string()};
}

} // namespace

constexpr Vocabulary vocabulary{
    .words = words, .phrases = phrases, .isMeasure = isMeasure, .streamPartOf = streamPartOf};

} // namespace sightglass::acp
