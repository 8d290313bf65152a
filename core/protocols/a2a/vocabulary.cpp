#include "core/protocols/a2a/vocabulary.h"

#include "core/protocols/a2a/wire.h"

#include <array>

namespace sightglass::a2a {
namespace {

constexpr std::string_view words =
    "a2a a2a-version adk adk_author adk_error_code adk_is_long_running adk_partial adk_request_confirmation "
    "adk_request_credential adk_request_input adk_thought adk_type adk_usage_metadata append args array "
    "artifact "
    "artifact-update artifactId artifacts artifactUpdate auth-required auth_required blocking boolean bytes "
    "canceled CancelTask candidatesTokenCount completed configuration confirmed contextId default "
    "fileWithBytes fileWithUri final function_call function_response GetTask hint history input-required "
    "input_required integer items jsonrpc lastChunk mediaType message/send message/stream "
    "message:send "
    "message:stream method msg number object originalFunctionCall params parts promptTokenCount properties "
    "raw "
    "rejected request response returnImmediately ROLE_AGENT ROLE_USER SendMessage SendStreamingMessage "
    "status-update statusUpdate string submitted SubscribeToTask task task-not-found "
    "TASK_STATE_AUTH_REQUIRED "
    "TASK_STATE_CANCELED TASK_STATE_CANCELLED TASK_STATE_COMPLETED TASK_STATE_FAILED "
    "TASK_STATE_INPUT_REQUIRED "
    "TASK_STATE_REJECTED TASK_STATE_SUBMITTED TASK_STATE_WORKING taskId tasks tasks/cancel tasks/get "
    "tasks/resubscribe thoughtsTokenCount toolConfirmation uri v1 working "
    "adk_branch cachedContentTokenCount toolUsePromptTokenCount totalTokenCount yes no";

constexpr auto phrases = std::to_array<std::string_view>(
    {"please approve or reject the tool call", "this tool call requires confirmation", "terminal state",
     "adk_request_", "a2ui", ":subscribe", ":cancel"});

bool isMeasure(const Json &, std::string_view path)
{
    return matchesAny(path, {"jsonrpc", "error/code", "*status/timestamp", "header/a2a-version"})
        || path.substr(0, path.rfind('/')).ends_with("adkusagemetadata");
}

/// The chunks of an artifact must add up to what a snapshot has of it.
std::optional<Vocabulary::StreamPart> streamPartOf(std::string_view, const Json &event)
{
    const Json &artifact = event["artifact"];
    if (!artifact["parts"].at(0)["text"].isString() || artifact["parts"].size() > 1)
        return std::nullopt;
    const bool isThought = artifact["parts"].at(0)["metadata"]["adk_thought"].isTrue();
    const bool isWhole = memberOf(event, "lastChunk").isTrue() && !event["append"].isTrue();
    return Vocabulary::StreamPart{memberOf(event, "taskId").string() + '/'
                                      + memberOf(artifact, "artifactId").string()
                                      + (isThought ? "/thought" : ""),
                                  !isWhole};
}

} // namespace

constexpr Vocabulary vocabulary{
    .words = words, .phrases = phrases, .isMeasure = isMeasure, .streamPartOf = streamPartOf};

} // namespace sightglass::a2a
