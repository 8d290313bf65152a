#include "core/debugger/state_history.h"

#include "core/json/patch.h"

#include <algorithm>
#include <utility>

namespace sightglass {
namespace {

constexpr size_t dearestSeek = 192 * 1024;
constexpr size_t costOfAStep = 100;
constexpr size_t mostCheckpoints = 256;
constexpr size_t costOfCopyingAnItem = 24;
/// A member also has a key, and a place in an index.
constexpr size_t itemsPerMember = 3;

/// The most items, or their worth in members, in any container that leads to what `patch` changes.
size_t widestAlong(const Json &state, const Json &patch)
{
    size_t widest = 0;
    for (const Json &operation : patch.items()) {
        const Json *value = &state;
        for (const std::string &step : splitPointer(operation["path"].string())) {
            widest = std::max(widest, value->size() * (value->isObject() ? itemsPerMember : 1));
            value = &childOf(*value, step);
        }
    }
    return widest;
}

} // namespace

void StateRecorder::record(Position position, const Event &event, const Json &state, bool changedBranch)
{
    const bool isWhole = changedBranch || event.type == EventType::StateSnapshot
                      || (event.type == EventType::RunRequested && event["state"].exists());
    if (!isWhole && event.type != EventType::StateDelta)
        return;
    const std::string item = (isWhole ? state : event["delta"]).serialize();
    const size_t stepCount = m_items.add(item) + 1;
    m_batch.steps.push_back({position, !isWhole});
    m_costOfSeek = (isWhole ? 0 : m_costOfSeek) + item.size() + costOfAStep;
    if (m_costOfSeek <= dearestSeek)
        return;
    // A checkpoint shares the state, so the next patch copies what it goes through. That must be earned.
    if (!isWhole)
        m_widest = std::max(m_widest, widestAlong(state, event["delta"]));
    if (isWhole || m_costOfSeek > costOfCopyingAnItem * m_widest) {
        m_batch.checkpoints.push_back({stepCount, state});
        m_costOfSeek = m_widest = 0;
    }
}

StateBatch StateRecorder::take()
{
    m_batch.items = m_items.take();
    return std::exchange(m_batch, {});
}

void StateHistory::append(StateBatch batch)
{
    m_steps.insert(m_steps.end(), batch.steps.begin(), batch.steps.end());
    m_items.append(std::move(batch.items));
    for (StateCheckpoint &checkpoint : batch.checkpoints) {
        if (++m_offeredCount % m_keepsOneIn == 0)
            m_checkpoints.push_back(std::move(checkpoint));
        if (m_checkpoints.size() > mostCheckpoints) {
            for (size_t index = 1; 2 * index < m_checkpoints.size(); ++index)
                m_checkpoints[index] = std::move(m_checkpoints[2 * index]);
            m_checkpoints.resize((m_checkpoints.size() + 1) / 2);
            m_keepsOneIn *= 2;
        }
    }
}

Json StateHistory::stateAt(Position position) const
{
    return stateAfter(stepCountAt(position));
}

StateHistory::Transition StateHistory::transitionAt(Position position) const
{
    Json before = stateAt(position > 0 ? position - 1 : 0);
    return {std::move(before), stateAt(position)};
}

// A patch elsewhere can move a value, and a snapshot says nothing of what it changes, so values are compared.
Position StateHistory::lastChange(const JsonPath &path, Position position) const
{
    for (size_t end = stepCountAt(position); end > 0;) {
        const size_t start =
            std::max(checkpointFor(end - 1).stepCount, m_steps[end - 1].isPatch ? 0 : end - 1);
        Json state = stateAfter(start);
        Position found = 0;
        for (size_t step = start; step < end; ++step) {
            const Json before = valueAt(state, path);
            apply(state, step);
            if (before != valueAt(state, path))
                found = m_steps[step].position;
        }
        if (found > 0)
            return found;
        end = start;
    }
    return 0;
}

size_t StateHistory::stepCountAt(Position position) const
{
    return std::ranges::upper_bound(m_steps, position, {}, &StateStep::position) - m_steps.begin();
}

const StateCheckpoint &StateHistory::checkpointFor(size_t stepCount) const
{
    return *std::prev(std::ranges::upper_bound(m_checkpoints, stepCount, {}, &StateCheckpoint::stepCount));
}

Json StateHistory::stateAfter(size_t stepCount) const
{
    const StateCheckpoint &checkpoint = checkpointFor(stepCount);
    if (m_recent.stepCount > stepCount || m_recent.stepCount < checkpoint.stepCount)
        m_recent = checkpoint;
    size_t step = stepCount;
    while (step > m_recent.stepCount) {
        if (!m_steps[--step].isPatch)
            break;
    }
    for (; step < stepCount; ++step)
        apply(m_recent.state, step);
    m_recent.stepCount = stepCount;
    return m_recent.state;
}

void StateHistory::apply(Json &state, size_t step) const
{
    Json item = Json::parseOrAbsent(m_items.item(step));
    if (m_steps[step].isPatch)
        std::ignore = applyPatch(state, item); // One that failed then fails again, and changes nothing.
    else
        state = std::move(item);
}

} // namespace sightglass
