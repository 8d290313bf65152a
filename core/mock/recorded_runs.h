#pragma once

#include "core/journal/recording.h"

namespace sightglass {

struct RecordedEvent {
    Json json;
    double offset = 0; ///< Milliseconds since its run was asked for.
    size_t number = 0; ///< Its place in the conversation, counted from 1.
};

/// A run of any protocol, as the AG-UI response that it amounts to.
struct RecordedRun {
    std::vector<RecordedEvent> events;
    /// The messages that the app had added to the thread for it: the user's, and results of its own tools.
    std::vector<Json> newMessages;
    /// The interrupts that must be answered before the next run. An empty id is one that had none.
    std::vector<std::string> awaitedInterrupts;
    std::vector<RecordedEvent> announcements; ///< Its events that announce an interrupt.
    double requestedAt = 0; ///< Unix milliseconds; 0 if unknown.
    bool wasLost = false; ///< Its connection broke before it had ended.
};

struct RecordedThread {
    std::string id;
    std::vector<RecordedRun> runs; ///< In their order. Those that no agent took up are left out.

    size_t eventCount() const { return runs.empty() ? 0 : runs.back().events.back().number; }
};

Result<RecordedThread> recordedThreadOf(const Recording &recording);

/// Whether a RunAgentInput answers that interrupt, or dismisses it.
bool answersInterrupt(const Json &input, const std::string &id);

} // namespace sightglass
