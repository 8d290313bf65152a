#pragma once

#include "core/protocols/langgraph/saved_history.h"

// A checkpoint keeps only the last question and the last error of each task, however many runs came and went
// in that step. The records of those runs tell which of them it belongs to.
namespace sightglass::langgraph {

/// The runs after the first of `runs` that took up the same step again.
std::span<const SavedRun> laterTriesOf(std::span<const SavedRun> runs);

/// The error that was saved, unless it is that of a later try.
std::string errorOfThisTry(std::string saved, std::span<const SavedRun> laterTries);

/// Whether the run ended on the interrupts of its last checkpoint, and not at a breakpoint before them.
bool hasPaused(const SavedRun &run, std::span<const SavedRun> laterTries);

/// What a task of the run's last checkpoint was asking when the run ended.
Json interruptsLeftBy(const Json &task, const SavedRun &run, std::span<const SavedRun> laterTries);

/// The run's answers to the interrupts that wait, as a RunRequested has them under `resume`.
Json answersGivenIn(const SavedRun &run, std::span<const Json> waiting);

} // namespace sightglass::langgraph
