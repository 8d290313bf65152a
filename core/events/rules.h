#pragma once

#include "core/events/problem.h"

// Every rule that the checker and the reducers apply: its id, its level, the repair, the advice.
namespace sightglass::rules {

// Frames
inline constexpr CheckRule frameInvalid{
    "frame-invalid", Level::Fatal, "The frame is skipped.",
    "Send one JSON object with a string \"type\" in each frame. AG-UI has no [DONE] marker."};
inline constexpr CheckRule frameTooLarge{"frame-too-large", Level::Fatal, "The frame is skipped.",
                                         "Keep each frame under 64 MiB."};
inline constexpr CheckRule frameUnused{"frame-unused", Level::Warn,
                                       "It stays in the journal, and the conversation goes on without it.",
                                       "If the protocol allows this frame, report it to Sightglass."};
inline constexpr CheckRule frameNotUtf8{"frame-not-utf8", Level::Warn, "Each such byte is read as U+FFFD.",
                                        "Encode the stream, and save captures of it, as UTF-8."};
inline constexpr CheckRule frameDoubleEncoded{"frame-double-encoded", Level::Fatal,
                                              "The inner event is unwrapped.",
                                              "Encode and frame each event once."};
inline constexpr CheckRule foreignError{"foreign-error", Level::Warn, "It is read as RUN_ERROR.",
                                        "Report a failure with RUN_ERROR."};
inline constexpr CheckRule streamTruncated{
    "stream-truncated", Level::Fatal, "What arrived is kept, and the run is marked as cut short.",
    "End each run before closing the response: in AG-UI, with RUN_FINISHED or RUN_ERROR."};
inline constexpr CheckRule requestUnreadable{"request-unreadable", Level::Warn, "Only the response is shown.",
                                             "Send a JSON object: in AG-UI, a RunAgentInput."};
inline constexpr CheckRule responseOverlap{"response-overlap", Level::Warn,
                                           "The late bytes stay in the journal and are not shown.",
                                           "Finish one run of a thread before the next is requested."};
inline constexpr CheckRule eventsLost{"events-lost", Level::Warn, "What the server still has is shown.",
                                      "Keep events until each client has had them."};
inline constexpr CheckRule fileShrank{"file-shrank", Level::Warn,
                                      "It is read again from the start, and what was shown stays.",
                                      "Only append to a transcript."};
inline constexpr CheckRule sseLineEnding{"sse-line-ending", Level::Lint, "Nothing is changed.",
                                         "End lines with a line feed alone."};
inline constexpr CheckRule contentTypeUnexpected{"content-type-unexpected", Level::Lint,
                                                 "The format is told from the body.",
                                                 "Answer with Content-Type: text/event-stream."};

// Members
inline constexpr CheckRule fieldMissing{
    "field-missing", Level::Fatal,
    "It is supplied if only one value is possible; otherwise what lacks it is dropped.",
    "Send every required member."};
inline constexpr CheckRule fieldMalformed{
    "field-malformed", Level::Fatal, "An optional member is removed; a required one is treated as missing.",
    "Send each member with the type that AG-UI gives it."};
inline constexpr CheckRule fieldNull{"field-null", Level::Fatal, "It is read as absent.",
                                     "Leave out an optional member that has no value."};
inline constexpr CheckRule fieldSnakeCase{
    "field-snake-case", Level::Warn, "The member is renamed.",
    "Serialise events with camelCase names (by_alias=True in pydantic)."};
inline constexpr CheckRule unknownEvent{"unknown-event", Level::Warn, "The event is dropped.",
                                        "Send application events as CUSTOM."};
inline constexpr CheckRule unknownProperty{"unknown-property", Level::Warn, "The member is removed.",
                                           "Put extra data under \"metadata\"."};
inline constexpr CheckRule unknownVariant{"unknown-variant", Level::Warn, "The value is removed.",
                                          "Use one of the values that AG-UI defines."};

// Older and newer producers
inline constexpr CheckRule legacyThinking{"legacy-thinking", Level::Warn,
                                          "It is translated to its REASONING event.",
                                          "Send REASONING events in place of THINKING events."};
inline constexpr CheckRule legacyBinaryPart{"legacy-binary-part", Level::Warn,
                                            "It is translated to a media part, if it has data or a URL.",
                                            "Send image, audio, video or document parts."};
inline constexpr CheckRule legacyNull{
    "legacy-null", Level::Warn, "It is read as absent.",
    "Leave out an optional member that has no value (exclude_none=True in pydantic)."};
inline constexpr CheckRule lossyTranslation{"lossy-translation", Level::Warn, "The content is left out.",
                                            "Send the current form of the event."};
inline constexpr CheckRule versionNewer{
    "version-newer", Level::Warn, "The stream is read as version 1.1.",
    "Declare the version that the request declared, if the producer can speak it."};
inline constexpr CheckRule versionUnreadable{"version-unreadable", Level::Warn,
                                             "The stream is read as version 1.1.",
                                             "Declare the version as MAJOR.MINOR."};
inline constexpr CheckRule versionMissing{"version-missing", Level::Lint, "Nothing is changed.",
                                          "Declare \"protocolVersion\" on RUN_STARTED."};

// Runs
inline constexpr CheckRule runNotStarted{"run-not-started", Level::Fatal, "A run is started for it.",
                                         "Begin with RUN_STARTED."};
inline constexpr CheckRule runAlreadyActive{
    "run-already-active", Level::Fatal, "A repeat is dropped; another run ends the earlier one as cut short.",
    "End a run before starting the next."};
inline constexpr CheckRule eventAfterRunFinished{
    "event-after-run-finished", Level::Fatal,
    "A second ending is dropped; any other event is applied to that run.", "Send RUN_FINISHED last."};
inline constexpr CheckRule eventAfterRunError{
    "event-after-run-error", Level::Fatal,
    "A second ending is dropped; any other event is applied to that run, which has still failed.",
    "Send nothing after RUN_ERROR."};
inline constexpr CheckRule runIdMismatch{"run-id-mismatch", Level::Lint, "Nothing is changed.",
                                         "Use the request's runId on RUN_STARTED and RUN_FINISHED."};
inline constexpr CheckRule threadIdMismatch{"thread-id-mismatch", Level::Lint, "Nothing is changed.",
                                            "Use the request's threadId."};
inline constexpr CheckRule runIdReused{"run-id-reused", Level::Lint, "Nothing is changed.",
                                       "Give each run of a thread its own id."};
inline constexpr CheckRule cancelledWithResult{"cancelled-with-result", Level::Lint, "Nothing is changed.",
                                               "Leave \"result\" out of a cancelled run."};
inline constexpr CheckRule usageInconsistent{
    "usage-inconsistent", Level::Lint, "Nothing is changed.",
    "Make the total the sum of input and output, and count cached and reasoning tokens inside them."};
inline constexpr CheckRule interruptIdDuplicate{"interrupt-id-duplicate", Level::Lint,
                                                "Only the first is asked.",
                                                "Give each interrupt of a run its own id."};
inline constexpr CheckRule customNameUnprefixed{
    "custom-name-unprefixed", Level::Lint, "Nothing is changed.",
    "Begin a CUSTOM name with a vendor prefix, as in acme.progress."};

// Things that open and close
inline constexpr CheckRule stepAlreadyOpen{"step-already-open", Level::Fatal, "The second start is dropped.",
                                           "Send STEP_STARTED once."};
inline constexpr CheckRule stepNotOpen{"step-not-open", Level::Fatal, "The event is dropped.",
                                       "Send STEP_STARTED first, and STEP_FINISHED once, last."};
inline constexpr CheckRule stepUnclosed{"step-unclosed", Level::Fatal,
                                        "It is closed just before the run finishes.",
                                        "Send STEP_FINISHED before RUN_FINISHED."};
inline constexpr CheckRule textAlreadyOpen{"text-already-open", Level::Fatal, "The second start is dropped.",
                                           "Send TEXT_MESSAGE_START once."};
inline constexpr CheckRule textNotOpen{"text-not-open", Level::Fatal, "An end is dropped; content opens it.",
                                       "Send TEXT_MESSAGE_START first, and TEXT_MESSAGE_END once, last."};
inline constexpr CheckRule textUnclosed{"text-unclosed", Level::Fatal,
                                        "It is closed just before the run finishes.",
                                        "Send TEXT_MESSAGE_END before RUN_FINISHED."};
inline constexpr CheckRule toolCallAlreadyOpen{"tool-call-already-open", Level::Fatal,
                                               "The second start is dropped.", "Send TOOL_CALL_START once."};
inline constexpr CheckRule toolCallNotOpen{
    "tool-call-not-open", Level::Fatal,
    "An end is dropped, as are arguments after complete ones; others open the call.",
    "Send TOOL_CALL_START first, and TOOL_CALL_END once, last."};
inline constexpr CheckRule toolCallUnclosed{"tool-call-unclosed", Level::Fatal,
                                            "It is closed just before the run finishes.",
                                            "Send TOOL_CALL_END before RUN_FINISHED."};
inline constexpr CheckRule reasoningAlreadyOpen{"reasoning-already-open", Level::Fatal,
                                                "The second start is dropped.",
                                                "Send REASONING_MESSAGE_START once."};
inline constexpr CheckRule reasoningNotOpen{
    "reasoning-not-open", Level::Fatal, "An end is dropped; content opens it.",
    "Send REASONING_MESSAGE_START first, and REASONING_MESSAGE_END once, last."};
inline constexpr CheckRule reasoningUnclosed{"reasoning-unclosed", Level::Fatal,
                                             "It is closed just before the run finishes.",
                                             "Send REASONING_MESSAGE_END before RUN_FINISHED."};
inline constexpr CheckRule spanAlreadyOpen{"span-already-open", Level::Fatal, "The second start is dropped.",
                                           "Send REASONING_START once."};
inline constexpr CheckRule spanNotOpen{"span-not-open", Level::Fatal, "The event is dropped.",
                                       "Send REASONING_START first, and REASONING_END once, last."};
inline constexpr CheckRule spanUnclosed{"span-unclosed", Level::Fatal,
                                        "It is closed just before the run finishes.",
                                        "Send REASONING_END before RUN_FINISHED."};
inline constexpr CheckRule chunkMissingId{"chunk-missing-id", Level::Fatal,
                                          "It continues the item written last, or gets an id of ours.",
                                          "Put the id on the first chunk, and again after any other event."};
inline constexpr CheckRule chunkMissingToolName{
    "chunk-missing-tool-name", Level::Fatal, "The call keeps the name that it has, or has none.",
    "Put toolCallName on each chunk that opens or reopens a call."};
inline constexpr CheckRule chunkFieldConflict{"chunk-field-conflict", Level::Fatal,
                                              "The first chunk's values stand.",
                                              "Repeat a member on later chunks only with the same value."};
inline constexpr CheckRule chunkAmbiguous{
    "chunk-ambiguous", Level::Fatal, "It continues the item written last.",
    "Put an id or a subagentRunId on each chunk while several are streaming."};

// Messages and state
inline constexpr CheckRule reopenConflict{"reopen-conflict", Level::Lint, "The first values stand.",
                                          "Reopen an item with the role, name and parent that it had."};
inline constexpr CheckRule messageIdCollision{"message-id-collision", Level::Lint, "Nothing is changed.",
                                              "Give each message of a thread its own id."};
inline constexpr CheckRule messageRestreamed{
    "message-restreamed", Level::Lint, "The text is appended.",
    "Send history in MESSAGES_SNAPSHOT, and stream only what is new."};
inline constexpr CheckRule messageIdReused{"message-id-reused", Level::Warn,
                                           "The later text is shown as a row of its own.",
                                           "Use a new messageId for text that follows a tool call."};
inline constexpr CheckRule textRepeated{"text-repeated", Level::Warn,
                                        "Nothing is changed, since repetition can be meant.",
                                        "Send only new text in a delta."};
inline constexpr CheckRule targetRemoved{
    "target-removed", Level::Warn, "The event is shown, but left out of the history.",
    "End open messages and calls before a snapshot that leaves them out."};
inline constexpr CheckRule snapshotTextLost{
    "snapshot-text-lost", Level::Warn, "The streamed text stays on screen; the history follows the snapshot.",
    "Save the text that was streamed."};
inline constexpr CheckRule snapshotCallDiffers{"snapshot-call-differs", Level::Warn, "The snapshot wins.",
                                               "Stream a call with the name and arguments that are saved."};
inline constexpr CheckRule toolArgsRepeated{"tool-args-repeated", Level::Warn, "One copy is kept.",
                                            "Send a call's arguments in pieces or whole, not both."};
inline constexpr CheckRule toolArgsNotJson{"tool-args-not-json", Level::Lint, "Nothing is changed.",
                                           "Make a call's arguments add up to JSON."};
inline constexpr CheckRule toolParentNotAssistant{"tool-parent-not-assistant", Level::Warn,
                                                  "The call gets an assistant message of its own.",
                                                  "Name an assistant message in parentMessageId."};
inline constexpr CheckRule toolResultOrphan{"tool-result-orphan", Level::Lint, "Nothing is changed.",
                                            "Send a call before its result."};
inline constexpr CheckRule frontendToolAnswered{"frontend-tool-answered", Level::Lint, "Nothing is changed.",
                                                "Leave the tools that the client declared to the client."};
inline constexpr CheckRule pendingToolCallsMismatch{"pending-tool-calls-mismatch", Level::Lint,
                                                    "Nothing is changed.",
                                                    "List exactly the calls that have no result."};
inline constexpr CheckRule patchFailed{"patch-failed", Level::Warn, "The whole patch is left out.",
                                       "Send a snapshot first, and patch only paths that exist."};
inline constexpr CheckRule patchTooLarge{
    "patch-too-large", Level::Warn, "The whole patch is left out.",
    "Keep the state, and the activities together, under 64 MiB and 500 levels of nesting."};
inline constexpr CheckRule activityTargetMissing{"activity-target-missing", Level::Warn,
                                                 "The event is skipped.",
                                                 "Send ACTIVITY_SNAPSHOT before ACTIVITY_DELTA."};
inline constexpr CheckRule activityContentNotObject{"activity-content-not-object", Level::Lint,
                                                    "Nothing is changed.",
                                                    "Keep an activity's content an object."};
inline constexpr CheckRule encryptedTargetMissing{
    "encrypted-target-missing", Level::Warn, "The value is dropped.",
    "Name a message or call that the thread holds in entityId."};
inline constexpr CheckRule encryptedTypeWithoutValue{"encrypted-type-without-value", Level::Lint,
                                                     "Nothing is changed.",
                                                     "Send encryptedValueType only beside encryptedValue."};
inline constexpr CheckRule messageTakenAsAnswer{"message-taken-as-answer", Level::Warn,
                                                "It is shown as the answer to the interrupt.",
                                                "Answer a pending interrupt before sending another message."};

// Subagents
inline constexpr CheckRule ownerMismatch{"owner-mismatch", Level::Fatal, "The opener's subagent stands.",
                                         "Tag an item's events with the subagentRunId that opened it."};
inline constexpr CheckRule stepOwnerMismatch{"step-owner-mismatch", Level::Fatal,
                                             "The step that is open is finished.",
                                             "Tag STEP_FINISHED as its STEP_STARTED was tagged."};
inline constexpr CheckRule activityOwnerMismatch{
    "activity-owner-mismatch", Level::Lint, "The first owner stands.", "Tag an activity's events alike."};
inline constexpr CheckRule subagentAlreadyActive{
    "subagent-already-active", Level::Fatal, "The second start is dropped.", "Announce an invocation once."};
inline constexpr CheckRule subagentIdReused{"subagent-id-reused", Level::Fatal, "The invocation is reopened.",
                                            "Give each invocation of a run its own id."};
inline constexpr CheckRule subagentNotActive{"subagent-not-active", Level::Fatal, "The event is dropped.",
                                             "Send SUBAGENT_STARTED first, and end an invocation once."};
inline constexpr CheckRule subagentParentUnknown{"subagent-parent-unknown", Level::Fatal,
                                                 "It is put under the parent agent.",
                                                 "Announce a parent before its children."};
inline constexpr CheckRule subagentUnclosed{"subagent-unclosed", Level::Fatal,
                                            "It is closed just before the run finishes.",
                                            "Send SUBAGENT_FINISHED or SUBAGENT_ERROR before RUN_FINISHED."};
inline constexpr CheckRule subagentAnnouncedLate{"subagent-announced-late", Level::Lint,
                                                 "Nothing is changed.",
                                                 "Send SUBAGENT_STARTED before the invocation's events."};
inline constexpr CheckRule subagentEventAfterEnd{"subagent-event-after-end", Level::Lint,
                                                 "Nothing is changed.",
                                                 "End an invocation after its last event."};

// Surfaces
inline constexpr CheckRule surfaceEnvelopeInvalid{
    "surface-envelope-invalid", Level::Warn, "It is skipped, and the other envelopes apply.",
    "Send each A2UI envelope as a JSON object with one operation, which names its surfaceId."};
inline constexpr CheckRule surfacePropertyMisnamed{
    "surface-property-misnamed", Level::Warn, "It is read under the right name.",
    "Name each property as the catalog of the envelope's version does, and bind an input by \"value\"."};
inline constexpr CheckRule surfaceInputUnbound{"surface-input-unbound", Level::Lint,
                                               "It can be changed, and no action sends it.",
                                               "Bind each input to a path of the data model."};
inline constexpr CheckRule surfaceComponentUnknown{"surface-component-unknown", Level::Lint,
                                                   "A placeholder names it.",
                                                   "Use the components and functions of the basic catalog."};
inline constexpr CheckRule surfaceIncomplete{
    "surface-incomplete", Level::Lint, "What is missing is left out.",
    "Open each surface, and define its root and every child, before the run ends."};
inline constexpr CheckRule surfaceCycle{"surface-cycle", Level::Warn, "The cycle is cut.",
                                        "Never make a component its own descendant."};
inline constexpr CheckRule surfaceTooLarge{
    "surface-too-large", Level::Warn, "What lies past the limit is left out, and a check that does fails.",
    "Keep a surface within the limits of depth, size and pattern matching."};

} // namespace sightglass::rules
