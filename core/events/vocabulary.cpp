#include "core/events/vocabulary.h"

#include "core/json/text.h"

#include <algorithm>
#include <array>
#include <ranges>

namespace sightglass {
namespace {

constexpr std::string_view eventWords =
    "@ag-ui a2ui-partial a2ui-surface a2ui_operations a2uiAction active activity ACTIVITY_DELTA "
    "ACTIVITY_SNAPSHOT activityType add ag-ui agent answer args_so_far arguments assistant attempt audio "
    "authoritativeActivityTypes base64 before begin binary cachedInputTokens cacheWriteInputTokens "
    "cancelled canReload change channels clear client code columns command condition confirm content "
    "context copy CUSTOM data delta description detail details developer document done drop encryptedValue "
    "encryptedValueType entityId error errorText event eventId expiresAt failed file filename forget "
    "forwardedProps from function generate_a2ui generate_a2ui_schema how id image incomplete inOrder input "
    "inputTokens intermediate interrupt interruptId interruptIds interrupts isAhead isLane issues key loc "
    "location log_a2ui_event maxAttempts message messageId messages MESSAGES_SNAPSHOT metadata mimeType "
    "model move msg name newMessages next notice op outcome outputTokens parameters "
    "parentMessageId parentRunId parentSubagentRunId parentToolCallId passed patch path payload "
    "pendingToolCallIds planned PredictState protocolVersion provider RAW rawEvent reason reasoning "
    "REASONING_ENCRYPTED_VALUE REASONING_END REASONING_MESSAGE_CHUNK REASONING_MESSAGE_CONTENT "
    "REASONING_MESSAGE_END REASONING_MESSAGE_START REASONING_START reasoningTokens reloads remove "
    "render_a2ui render_a2ui_surface replace resolved responseSchema result resume retryAt retrying role "
    "rolledBack rows run RUN_ERROR RUN_FINISHED RUN_STARTED runId running send_a2ui_json_to_client shown "
    "sightglass sightglass.activity sightglass.aside sightglass.call sightglass.checkpoint "
    "sightglass.delivery sightglass.failure sightglass.link sightglass.media sightglass.notice "
    "sightglass.openCalls sightglass.outgoing sightglass.presence sightglass.preview sightglass.rewrite "
    "sightglass.standing sightglass.startOver sightglass.task sightglass.terminal sightglass.waiting "
    "sightglass.workLeft sightglass.callRevised sightglass.retraction messageIds citation snapshot source "
    "standing state STATE_DELTA STATE_SNAPSHOT status STEP_FINISHED "
    "STEP_STARTED stepName SUBAGENT_ERROR SUBAGENT_FINISHED SUBAGENT_STARTED subagentRunId subtype success "
    "summary surfaceId suspended system test text TEXT_MESSAGE_CHUNK TEXT_MESSAGE_CONTENT TEXT_MESSAGE_END "
    "TEXT_MESSAGE_START THINKING_END THINKING_START THINKING_TEXT_MESSAGE_CONTENT "
    "THINKING_TEXT_MESSAGE_END THINKING_TEXT_MESSAGE_START thread threadId timestamp title to tool "
    "tool-call TOOL_CALL_ARGS TOOL_CALL_CHUNK TOOL_CALL_END TOOL_CALL_RESULT TOOL_CALL_START toolCallId "
    "toolCallIds toolCallName toolCalls tools totalTokens type url usage user value video approve delivery "
    "label kind options question questionId reject reply withinRun sightglass.questionAsked "
    "after changes choices commands cost currency current delete edit execute fetch hint images line other "
    "otherFiles output places read search settings size skipsApprovals steps think used sightglass.accepts "
    "sightglass.callDetails sightglass.commands sightglass.context sightglass.plan sightglass.settings "
    "sightglass.questionSettled sightglass.output given rebuilt wasAnswered "
    "endedAt firstTokenAt sightglass.modelCall startedAt step times USD listing wantsWords";

constexpr auto eventPhrases = std::to_array<std::string_view>({"<think>", "</think>"});

bool isMeasureOfEvent(const Json &frame, std::string_view path)
{
    if (matchesAny(path, {"value/usage/*", "value/times/*"}))
        return frame["name"].is("sightglass.modelCall");
    return matchesAny(path, {"timestamp", "protocolversion", "usage/*", "outcome/interrupts/expiresat"});
}

std::optional<Vocabulary::StreamPart> streamPartOfEvent(std::string_view, const Json &event)
{
    const std::string &type = event["type"].string();
    const bool holdsPieces = event["delta"].isString();
    if (!holdsPieces && !type.ends_with("_START"))
        return std::nullopt;
    const std::string &id = event[type.starts_with("TOOL_CALL") ? "toolCallId" : "messageId"].string();
    // A chunk without an id goes on with the text before it.
    return Vocabulary::StreamPart{id.empty() ? "" : type.substr(0, 1) + id, holdsPieces};
}

} // namespace

constexpr Vocabulary eventVocabulary{.words = eventWords,
                                     .phrases = eventPhrases,
                                     .isMeasure = isMeasureOfEvent,
                                     .streamPartOf = streamPartOfEvent};

bool matchesAny(std::string_view path, std::initializer_list<std::string_view> patterns)
{
    return std::ranges::any_of(patterns, [path](std::string_view pattern) {
        if (pattern.starts_with('*'))
            return path.ends_with(pattern.substr(1));
        return pattern.ends_with('*')
                 ? path.substr(0, path.rfind('/') + 1) == pattern.substr(0, pattern.size() - 1)
                 : path == pattern;
    });
}

std::string spellingOf(std::string_view word)
{
    std::string spelling = toLowerAscii(word);
    std::erase(spelling, '_');
    return spelling;
}

StringSet wordsOf(std::span<const Vocabulary *const> vocabularies)
{
    StringSet words;
    for (const Vocabulary *vocabulary : vocabularies) {
        for (const auto word : std::views::split(vocabulary->words, ' '))
            words.insert(spellingOf({word.begin(), word.end()}));
    }
    return words;
}

} // namespace sightglass
