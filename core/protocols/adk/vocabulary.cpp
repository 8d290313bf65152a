#include "core/protocols/adk/vocabulary.h"

#include <algorithm>
#include <array>

namespace sightglass::adk {
namespace {

constexpr std::string_view words =
    "a2ui actions actualInvocation adk adk_request_confirmation adk_request_credential adk_request_input "
    "agentState app_name apps args array artifactDelta author avgLogprobs boolean branch "
    "cachedContentTokenCount cacheMetadata candidatesTokenCount citationMetadata codeExecutionResult "
    "confirmed conversation conversation_scenario creationTimestamp customMetadata default displayName "
    "endOfAgent errorCode errorDetails errorMessage errorType eval_case_results eval_cases eval_id "
    "evalMetricResultPerInvocation events executableCode expected_tool_use "
    "expectedIntermediateAgentResponses fileData fileUri final final_eval_status finalResponse "
    "finishReason finishreason.stop functionCall functionResponse groundingMetadata hint initialSession "
    "inlineData input_required inputTranscription integer interactionId intermediateData "
    "intermediateResponses interrupted INVOCATION_ABORTED invocationEvents invocationId isolationScope "
    "items lastUpdateTime liveSessionResumptionUpdate loads logprobsResult longRunningToolIds "
    "messageAsOutput modelVersion newMessage nodeInfo number object originalFunctionCall output outputFor "
    "outputTranscription partial partialArgs partMetadata parts promptTokenCount properties query "
    "reference renderUiWidgets requestedAuthConfigs requestedToolConfirmations required response responses "
    "rewindBeforeInvocationId route run_sse sessionDetails sessionId sessionInput sessions "
    "skipSummarization startingPrompt stop string temp thought thoughtSignature thoughtsTokenCount "
    "tool_call toolConfirmation toolInput toolName toolResponse toolResponses toolUsePromptTokenCount "
    "totalTokenCount "
    "toolUses turnComplete turnCompleteReason usageMetadata userContent userId users wantsResult "
    "wantsSecret willContinue";

constexpr auto phrases = std::to_array<std::string_view>(
    {"please approve or reject the tool call", "this tool call requires confirmation",
     "tool confirmation rejected", "session not found", "adk_request_", "a2ui", "<a2a_datapart_json>",
     "</a2a_datapart_json>"});

bool isMeasure(const Json &, std::string_view path)
{
    return matchesAny(path, {"timestamp", "lastupdatetime", "usagemetadata/*", "events/timestamp",
                             "events/usagemetadata/*"});
}

std::optional<Vocabulary::StreamPart> streamPartOf(std::string_view, const Json &event)
{
    if (!event["author"].isString() || !event["content"]["parts"].isArray())
        return std::nullopt;
    const auto parts = event["content"]["parts"].items();
    const bool isPartial = event["partial"].isTrue();
    // A call that is streamed comes whole.
    if (isPartial && !std::ranges::all_of(parts, [](const Json &part) { return part["text"].isString(); }))
        return std::nullopt;
    return Vocabulary::StreamPart{event["author"].string() + '/' + event["branch"].string(), isPartial};
}

/// A surface can travel as a file.
bool holdsBase64Text(const Json &object, std::string_view key)
{
    const std::string &type = object[object["mimeType"].exists() ? "mimeType" : "mime_type"].string();
    return key == "data" && (type == "text/plain" || type.find("a2ui") != std::string::npos);
}

} // namespace

constexpr Vocabulary vocabulary{.words = words,
                                .phrases = phrases,
                                .isMeasure = isMeasure,
                                .streamPartOf = streamPartOf,
                                .holdsBase64Text = holdsBase64Text};

} // namespace sightglass::adk
