#pragma once

#include "core/events/problem.h"

namespace sightglass::rules {

// A2A
inline constexpr CheckRule a2aIdMissing{"a2a-id-missing", Level::Warn, "It is known by what it holds.",
                                        "Give each message a messageId, and each artifact an artifactId."};
inline constexpr CheckRule a2aMessageIdReused{
    "a2a-message-id-reused", Level::Lint, "Both messages are shown.", "Give each message its own messageId."};
inline constexpr CheckRule a2aPartUnknown{"a2a-part-unknown", Level::Warn, "It is shown as data.",
                                          "Give each part a text, a file or data."};
inline constexpr CheckRule a2aAppendWithoutArtifact{
    "a2a-append-without-artifact", Level::Lint, "The chunk begins the artifact.",
    "Leave \"append\" off an artifact's first chunk: Python's task store drops all chunks otherwise."};
inline constexpr CheckRule a2aAppendAfterLastChunk{"a2a-append-after-last-chunk", Level::Warn,
                                                   "The chunk is appended.",
                                                   "Set \"lastChunk\" only on an artifact's last chunk."};
inline constexpr CheckRule a2aStateUnknown{"a2a-state-unknown", Level::Warn,
                                           "The task is taken to be working.",
                                           "Give each status one of the states that A2A defines."};
inline constexpr CheckRule a2aTaskIdChanged{"a2a-task-id-changed", Level::Warn,
                                            "The event is applied to the stream's task.",
                                            "Use one task id throughout a stream."};
inline constexpr CheckRule a2aEventAfterEnd{"a2a-event-after-end", Level::Warn,
                                            "What it holds is shown, and the task has still ended.",
                                            "Send the status that ends a task last."};
inline constexpr CheckRule a2aConfirmationIgnored{
    "a2a-confirmation-ignored", Level::Warn, "Nothing is changed.",
    "Run a tool that was approved. JavaScript ADK needs allowRemoteToolConfirmation for that."};

} // namespace sightglass::rules
