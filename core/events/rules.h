#pragma once

#include "core/events/problem.h"

// Every rule that the checker and the reducers apply: its id, its level, the repair, the advice.
namespace sightglass::rules {

// Frames
inline constexpr Rule frameInvalid{
    "frame-invalid", Level::Fatal, "The frame is skipped.",
    "Send one JSON object with a string \"type\" in each frame, and no [DONE] marker."};
inline constexpr Rule frameTooLarge{"frame-too-large", Level::Fatal, "The frame is skipped.",
                                    "Keep each frame under 64 MiB."};
inline constexpr Rule frameUnused{"frame-unused", Level::Warn,
                                  "It stays in the journal, and the conversation goes on without it.",
                                  "If the protocol allows this frame, report it to Sightglass."};
inline constexpr Rule frameNotUtf8{"frame-not-utf8", Level::Warn, "Each such byte is read as U+FFFD.",
                                   "Encode the stream, and save captures of it, as UTF-8."};
inline constexpr Rule frameDoubleEncoded{"frame-double-encoded", Level::Fatal,
                                         "The inner event is unwrapped.",
                                         "Encode and frame each event once."};
inline constexpr Rule foreignError{"foreign-error", Level::Warn, "It is read as RUN_ERROR.",
                                   "Report a failure with RUN_ERROR."};
inline constexpr Rule streamTruncated{
    "stream-truncated", Level::Fatal, "What arrived is kept, and the run is marked as cut short.",
    "End each run with RUN_FINISHED or RUN_ERROR before closing the response."};
inline constexpr Rule requestUnreadable{"request-unreadable", Level::Warn, "Only the response is shown.",
                                        "Send a RunAgentInput, as a JSON object."};
inline constexpr Rule responseOverlap{"response-overlap", Level::Warn,
                                      "The late bytes stay in the journal and are not shown.",
                                      "Finish one run of a thread before the next is requested."};
inline constexpr Rule eventsLost{"events-lost", Level::Warn, "What the server still has is shown.",
                                 "Keep events until each client has had them."};
inline constexpr Rule fileShrank{"file-shrank", Level::Warn,
                                 "It is read again from the start, and what was shown stays.",
                                 "Only append to a transcript."};
inline constexpr Rule sseLineEnding{"sse-line-ending", Level::Lint, "Nothing is changed.",
                                    "End lines with a line feed alone."};
inline constexpr Rule contentTypeUnexpected{"content-type-unexpected", Level::Lint,
                                            "The format is told from the body.",
                                            "Answer with Content-Type: text/event-stream."};

// Members
inline constexpr Rule fieldMissing{
    "field-missing", Level::Fatal,
    "It is supplied if only one value is possible; otherwise what lacks it is dropped.",
    "Send every required member."};
inline constexpr Rule fieldMalformed{"field-malformed", Level::Fatal,
                                     "An optional member is removed; a required one is treated as missing.",
                                     "Send each member with the type that AG-UI gives it."};
inline constexpr Rule fieldNull{"field-null", Level::Fatal, "It is read as absent.",
                                "Leave out an optional member that has no value."};
inline constexpr Rule fieldSnakeCase{"field-snake-case", Level::Warn, "The member is renamed.",
                                     "Serialise events with camelCase names (by_alias=True in pydantic)."};
inline constexpr Rule unknownEvent{"unknown-event", Level::Warn, "The event is dropped.",
                                   "Send application events as CUSTOM."};
inline constexpr Rule unknownProperty{"unknown-property", Level::Warn, "The member is removed.",
                                      "Put extra data under \"metadata\"."};
inline constexpr Rule unknownVariant{"unknown-variant", Level::Warn, "The value is removed.",
                                     "Use one of the values that AG-UI defines."};

// Older and newer producers
inline constexpr Rule legacyThinking{"legacy-thinking", Level::Warn,
                                     "It is translated to its REASONING event.",
                                     "Send REASONING events in place of THINKING events."};
inline constexpr Rule legacyBinaryPart{"legacy-binary-part", Level::Warn,
                                       "It is translated to a media part, if it has data or a URL.",
                                       "Send image, audio, video or document parts."};
inline constexpr Rule legacyNull{
    "legacy-null", Level::Warn, "It is read as absent.",
    "Leave out an optional member that has no value (exclude_none=True in pydantic)."};
inline constexpr Rule lossyTranslation{"lossy-translation", Level::Warn, "The content is left out.",
                                       "Send the current form of the event."};
inline constexpr Rule versionNewer{
    "version-newer", Level::Warn, "The stream is read as version 1.1.",
    "Declare the version that the request declared, if the producer can speak it."};
inline constexpr Rule versionUnreadable{"version-unreadable", Level::Warn,
                                        "The stream is read as version 1.1.",
                                        "Declare the version as MAJOR.MINOR."};
inline constexpr Rule versionMissing{"version-missing", Level::Lint, "Nothing is changed.",
                                     "Declare \"protocolVersion\" on RUN_STARTED."};

// Runs
inline constexpr Rule runNotStarted{"run-not-started", Level::Fatal, "A run is started for it.",
                                    "Begin with RUN_STARTED."};
inline constexpr Rule runAlreadyActive{"run-already-active", Level::Fatal,
                                       "A repeat is dropped; another run ends the earlier one as cut short.",
                                       "End a run before starting the next."};
inline constexpr Rule eventAfterRunFinished{
    "event-after-run-finished", Level::Fatal,
    "A second ending is dropped; any other event is applied to that run.", "Send RUN_FINISHED last."};
inline constexpr Rule eventAfterRunError{
    "event-after-run-error", Level::Fatal,
    "A second ending is dropped; any other event is applied to that run, which has still failed.",
    "Send nothing after RUN_ERROR."};
inline constexpr Rule runIdMismatch{"run-id-mismatch", Level::Lint, "Nothing is changed.",
                                    "Use the request's runId on RUN_STARTED and RUN_FINISHED."};
inline constexpr Rule threadIdMismatch{"thread-id-mismatch", Level::Lint, "Nothing is changed.",
                                       "Use the request's threadId."};
inline constexpr Rule runIdReused{"run-id-reused", Level::Lint, "Nothing is changed.",
                                  "Give each run of a thread its own id."};
inline constexpr Rule cancelledWithResult{"cancelled-with-result", Level::Lint, "Nothing is changed.",
                                          "Leave \"result\" out of a cancelled run."};
inline constexpr Rule usageInconsistent{
    "usage-inconsistent", Level::Lint, "Nothing is changed.",
    "Make the total the sum of input and output, and count cached and reasoning tokens inside them."};
inline constexpr Rule interruptIdDuplicate{"interrupt-id-duplicate", Level::Lint, "Only the first is asked.",
                                           "Give each interrupt of a run its own id."};
inline constexpr Rule customNameUnprefixed{"custom-name-unprefixed", Level::Lint, "Nothing is changed.",
                                           "Begin a CUSTOM name with a vendor prefix, as in acme.progress."};

// Things that open and close
inline constexpr Rule stepAlreadyOpen{"step-already-open", Level::Fatal, "The second start is dropped.",
                                      "Send STEP_STARTED once."};
inline constexpr Rule stepNotOpen{"step-not-open", Level::Fatal, "The event is dropped.",
                                  "Send STEP_STARTED first, and STEP_FINISHED once, last."};
inline constexpr Rule stepUnclosed{"step-unclosed", Level::Fatal,
                                   "It is closed just before the run finishes.",
                                   "Send STEP_FINISHED before RUN_FINISHED."};
inline constexpr Rule textAlreadyOpen{"text-already-open", Level::Fatal, "The second start is dropped.",
                                      "Send TEXT_MESSAGE_START once."};
inline constexpr Rule textNotOpen{"text-not-open", Level::Fatal, "An end is dropped; content opens it.",
                                  "Send TEXT_MESSAGE_START first, and TEXT_MESSAGE_END once, last."};
inline constexpr Rule textUnclosed{"text-unclosed", Level::Fatal,
                                   "It is closed just before the run finishes.",
                                   "Send TEXT_MESSAGE_END before RUN_FINISHED."};
inline constexpr Rule toolCallAlreadyOpen{"tool-call-already-open", Level::Fatal,
                                          "The second start is dropped.", "Send TOOL_CALL_START once."};
inline constexpr Rule toolCallNotOpen{
    "tool-call-not-open", Level::Fatal,
    "An end is dropped, as are arguments after complete ones; others open the call.",
    "Send TOOL_CALL_START first, and TOOL_CALL_END once, last."};
inline constexpr Rule toolCallUnclosed{"tool-call-unclosed", Level::Fatal,
                                       "It is closed just before the run finishes.",
                                       "Send TOOL_CALL_END before RUN_FINISHED."};
inline constexpr Rule reasoningAlreadyOpen{"reasoning-already-open", Level::Fatal,
                                           "The second start is dropped.",
                                           "Send REASONING_MESSAGE_START once."};
inline constexpr Rule reasoningNotOpen{
    "reasoning-not-open", Level::Fatal, "An end is dropped; content opens it.",
    "Send REASONING_MESSAGE_START first, and REASONING_MESSAGE_END once, last."};
inline constexpr Rule reasoningUnclosed{"reasoning-unclosed", Level::Fatal,
                                        "It is closed just before the run finishes.",
                                        "Send REASONING_MESSAGE_END before RUN_FINISHED."};
inline constexpr Rule spanAlreadyOpen{"span-already-open", Level::Fatal, "The second start is dropped.",
                                      "Send REASONING_START once."};
inline constexpr Rule spanNotOpen{"span-not-open", Level::Fatal, "The event is dropped.",
                                  "Send REASONING_START first, and REASONING_END once, last."};
inline constexpr Rule spanUnclosed{"span-unclosed", Level::Fatal,
                                   "It is closed just before the run finishes.",
                                   "Send REASONING_END before RUN_FINISHED."};
inline constexpr Rule chunkMissingId{"chunk-missing-id", Level::Fatal,
                                     "It continues the item written last, or gets an id of ours.",
                                     "Put the id on the first chunk, and again after any other event."};
inline constexpr Rule chunkMissingToolName{"chunk-missing-tool-name", Level::Fatal,
                                           "The call keeps the name that it has, or has none.",
                                           "Put toolCallName on each chunk that opens or reopens a call."};
inline constexpr Rule chunkFieldConflict{"chunk-field-conflict", Level::Fatal,
                                         "The first chunk's values stand.",
                                         "Repeat a member on later chunks only with the same value."};
inline constexpr Rule chunkAmbiguous{
    "chunk-ambiguous", Level::Fatal, "It continues the item written last.",
    "Put an id or a subagentRunId on each chunk while several are streaming."};

// Messages and state
inline constexpr Rule reopenConflict{"reopen-conflict", Level::Lint, "The first values stand.",
                                     "Reopen an item with the role, name and parent that it had."};
inline constexpr Rule messageIdCollision{"message-id-collision", Level::Lint, "Nothing is changed.",
                                         "Give each message of a thread its own id."};
inline constexpr Rule messageRestreamed{"message-restreamed", Level::Lint, "The text is appended.",
                                        "Send history in MESSAGES_SNAPSHOT, and stream only what is new."};
inline constexpr Rule messageIdReused{"message-id-reused", Level::Warn,
                                      "The later text is shown as a row of its own.",
                                      "Use a new messageId for text that follows a tool call."};
inline constexpr Rule textRepeated{"text-repeated", Level::Warn,
                                   "Nothing is changed, since repetition can be meant.",
                                   "Send only new text in a delta."};
inline constexpr Rule targetRemoved{"target-removed", Level::Warn,
                                    "The event is shown, but left out of the history.",
                                    "End open messages and calls before a snapshot that leaves them out."};
inline constexpr Rule snapshotTextLost{"snapshot-text-lost", Level::Warn,
                                       "The streamed text stays on screen; the history follows the snapshot.",
                                       "Save the text that was streamed."};
inline constexpr Rule snapshotCallDiffers{"snapshot-call-differs", Level::Warn, "The snapshot wins.",
                                          "Stream a call with the name and arguments that are saved."};
inline constexpr Rule toolArgsRepeated{"tool-args-repeated", Level::Warn, "One copy is kept.",
                                       "Send a call's arguments in pieces or whole, not both."};
inline constexpr Rule toolArgsNotJson{"tool-args-not-json", Level::Lint, "Nothing is changed.",
                                      "Make a call's arguments add up to JSON."};
inline constexpr Rule toolParentNotAssistant{"tool-parent-not-assistant", Level::Warn,
                                             "The call gets an assistant message of its own.",
                                             "Name an assistant message in parentMessageId."};
inline constexpr Rule toolResultOrphan{"tool-result-orphan", Level::Lint, "Nothing is changed.",
                                       "Send a call before its result."};
inline constexpr Rule frontendToolAnswered{"frontend-tool-answered", Level::Lint, "Nothing is changed.",
                                           "Leave the tools that the client declared to the client."};
inline constexpr Rule pendingToolCallsMismatch{"pending-tool-calls-mismatch", Level::Lint,
                                               "Nothing is changed.",
                                               "List exactly the calls that have no result."};
inline constexpr Rule patchFailed{"patch-failed", Level::Warn, "The whole patch is left out.",
                                  "Send a snapshot first, and patch only paths that exist."};
inline constexpr Rule patchTooLarge{
    "patch-too-large", Level::Warn, "The whole patch is left out.",
    "Keep the state, and the activities together, under 64 MiB and 500 levels of nesting."};
inline constexpr Rule activityTargetMissing{"activity-target-missing", Level::Warn, "The event is skipped.",
                                            "Send ACTIVITY_SNAPSHOT before ACTIVITY_DELTA."};
inline constexpr Rule activityContentNotObject{"activity-content-not-object", Level::Lint,
                                               "Nothing is changed.",
                                               "Keep an activity's content an object."};
inline constexpr Rule encryptedTargetMissing{"encrypted-target-missing", Level::Warn, "The value is dropped.",
                                             "Name a message or call that the thread holds in entityId."};
inline constexpr Rule encryptedTypeWithoutValue{"encrypted-type-without-value", Level::Lint,
                                                "Nothing is changed.",
                                                "Send encryptedValueType only beside encryptedValue."};
inline constexpr Rule messageTakenAsAnswer{"message-taken-as-answer", Level::Warn,
                                           "It is shown as the answer to the interrupt.",
                                           "Answer a pending interrupt before sending another message."};

// Subagents
inline constexpr Rule ownerMismatch{"owner-mismatch", Level::Fatal, "The opener's subagent stands.",
                                    "Tag an item's events with the subagentRunId that opened it."};
inline constexpr Rule stepOwnerMismatch{"step-owner-mismatch", Level::Fatal,
                                        "The step that is open is finished.",
                                        "Tag STEP_FINISHED as its STEP_STARTED was tagged."};
inline constexpr Rule activityOwnerMismatch{"activity-owner-mismatch", Level::Lint, "The first owner stands.",
                                            "Tag an activity's events alike."};
inline constexpr Rule subagentAlreadyActive{"subagent-already-active", Level::Fatal,
                                            "The second start is dropped.", "Announce an invocation once."};
inline constexpr Rule subagentIdReused{"subagent-id-reused", Level::Fatal, "The invocation is reopened.",
                                       "Give each invocation of a run its own id."};
inline constexpr Rule subagentNotActive{"subagent-not-active", Level::Fatal, "The event is dropped.",
                                        "Send SUBAGENT_STARTED first, and end an invocation once."};
inline constexpr Rule subagentParentUnknown{"subagent-parent-unknown", Level::Fatal,
                                            "It is put under the parent agent.",
                                            "Announce a parent before its children."};
inline constexpr Rule subagentUnclosed{"subagent-unclosed", Level::Fatal,
                                       "It is closed just before the run finishes.",
                                       "Send SUBAGENT_FINISHED or SUBAGENT_ERROR before RUN_FINISHED."};
inline constexpr Rule subagentAnnouncedLate{"subagent-announced-late", Level::Lint, "Nothing is changed.",
                                            "Send SUBAGENT_STARTED before the invocation's events."};
inline constexpr Rule subagentEventAfterEnd{"subagent-event-after-end", Level::Lint, "Nothing is changed.",
                                            "End an invocation after its last event."};

// Surfaces
inline constexpr Rule surfaceEnvelopeInvalid{
    "surface-envelope-invalid", Level::Warn, "It is skipped, and the other envelopes apply.",
    "Send each A2UI envelope as a JSON object with one operation, which names its surfaceId."};
inline constexpr Rule surfacePropertyMisnamed{
    "surface-property-misnamed", Level::Warn, "It is read under the right name.",
    "Name each property as the catalog of the envelope's version does, and bind an input by \"value\"."};
inline constexpr Rule surfaceInputUnbound{"surface-input-unbound", Level::Lint,
                                          "It can be changed, and no action sends it.",
                                          "Bind each input to a path of the data model."};
inline constexpr Rule surfaceComponentUnknown{"surface-component-unknown", Level::Lint,
                                              "A placeholder names it.",
                                              "Use the components and functions of the basic catalog."};
inline constexpr Rule surfaceIncomplete{
    "surface-incomplete", Level::Lint, "What is missing is left out.",
    "Open each surface, and define its root and every child, before the run ends."};
inline constexpr Rule surfaceCycle{"surface-cycle", Level::Warn, "The cycle is cut.",
                                   "Never make a component its own descendant."};
inline constexpr Rule surfaceTooLarge{
    "surface-too-large", Level::Warn, "What lies past the limit is left out, and a check that does fails.",
    "Keep a surface within the limits of depth, size and pattern matching."};

} // namespace sightglass::rules
