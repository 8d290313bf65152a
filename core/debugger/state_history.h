#pragma once

#include "core/debugger/event_record.h"
#include "core/debugger/json_difference.h"
#include "core/debugger/packed_log.h"

namespace sightglass {

/// An event that set or patched the state. Its JSON is the packed item with the same number.
struct StateStep {
    Position position = 0;
    bool isPatch = false;
};

struct StateCheckpoint {
    size_t stepCount = 0;
    Json state;
};

struct StateBatch {
    std::vector<StateStep> steps;
    std::vector<PackedBlock> items;
    std::vector<StateCheckpoint> checkpoints;
};

class StateRecorder
{
public:
    /// `state` is that after the event.
    void record(Position position, const Event &event, const Json &state, bool changedBranch);
    StateBatch take();

private:
    StateBatch m_batch;
    Packer m_items;
    size_t m_costOfSeek = 0; ///< Roughly in bytes to parse.
    size_t m_widest = 0; ///< Of the containers that patches have gone through, while a checkpoint is due.
};

/// The shared state at any position: a bounded set of checkpoints, and the steps between them.
class StateHistory
{
public:
    struct Transition {
        Json before;
        Json after;
    };

    void append(StateBatch batch);

    Json stateAt(Position position) const;
    /// What the event with this number did to the state. The two share whatever it left alone.
    Transition transitionAt(Position position) const;
    /// The last event up to `position` that changed the value at `path`; 0 if none did.
    Position lastChange(const JsonPath &path, Position position) const;

private:
    size_t stepCountAt(Position position) const;
    const StateCheckpoint &checkpointFor(size_t stepCount) const;
    Json stateAfter(size_t stepCount) const;
    void apply(Json &state, size_t step) const;

    std::vector<StateStep> m_steps;
    PackedLog m_items;
    std::vector<StateCheckpoint> m_checkpoints = {{0, Json::object()}};
    size_t m_offeredCount = 0;
    size_t m_keepsOneIn = 1;
    /// The last answer, from which the next is usually a short way on.
    mutable StateCheckpoint m_recent = m_checkpoints.front();
};

} // namespace sightglass
