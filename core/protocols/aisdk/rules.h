#pragma once

#include "core/events/problem.h"

namespace sightglass::aisdk::rules {

// Vercel AI SDK
inline constexpr CheckRule chunkUnknown{"ai-sdk-chunk-unknown", Level::Fatal, "The chunk is skipped.",
                                        "Send application data in a chunk whose type begins with \"data-\"."};
inline constexpr CheckRule fieldMissing{
    "ai-sdk-field-missing", Level::Fatal,
    "A chunk that means nothing without it is skipped; in any other it is read as empty.",
    "Send every member that the chunk's type requires."};
inline constexpr CheckRule fieldMalformed{
    "ai-sdk-field-malformed", Level::Fatal, "It is read as absent.",
    "Send each member with the type that the SDK gives it, and leave it out in place of null."};
inline constexpr CheckRule blockNotOpen{
    "ai-sdk-block-not-open", Level::Fatal, "An end is skipped; a delta opens the block.",
    "Send text-start or reasoning-start first, with the id of the deltas and of the end."};
inline constexpr CheckRule blockUnclosed{"ai-sdk-block-unclosed", Level::Warn,
                                         "It is closed when its id is used again, or the answer ends.",
                                         "End each block with text-end or reasoning-end."};
inline constexpr CheckRule callNotOpen{"ai-sdk-call-not-open", Level::Fatal, "The delta is skipped.",
                                       "Send tool-input-delta only between tool-input-start and the input."};
inline constexpr CheckRule callUnclosed{
    "ai-sdk-call-unclosed", Level::Warn, "The deltas are taken for its input.",
    "Follow tool-input-start with tool-input-available or tool-input-error."};
inline constexpr CheckRule callUnknown{
    "ai-sdk-call-unknown", Level::Fatal,
    "An outcome is shown under a call with no name, and not sent back; an approval is skipped.",
    "Send tool-input-available before a call's approval or outcome, in the same message."};
inline constexpr CheckRule chunkAfterDone{"ai-sdk-chunk-after-done", Level::Warn,
                                          "It is shown as a run of its own.", "Send [DONE] once, last."};
inline constexpr CheckRule doneMissing{"ai-sdk-done-missing", Level::Lint, "The answer counts as whole.",
                                       "End the stream with the frame [DONE]."};
inline constexpr CheckRule headerMissing{"ai-sdk-header-missing", Level::Lint, "Nothing is changed.",
                                         "Answer with the header x-vercel-ai-ui-message-stream: v1."};

} // namespace sightglass::aisdk::rules
