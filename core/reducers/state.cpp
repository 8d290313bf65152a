#include "core/reducers/state.h"

#include "core/events/rules.h"
#include "core/json/patch.h"

namespace sightglass {

void reduceState(Json &state, const Event &event, ProblemLog &problems)
{
    if (event.type == EventType::RunRequested && event["state"].exists()) {
        state = event["state"];
    } else if (event.type == EventType::StateSnapshot) {
        state = event["snapshot"];
    } else if (event.type == EventType::StateDelta) {
        if (const auto failure = applyPatch(state, event["delta"]))
            problems.report(failure->isPastLimit ? rules::patchTooLarge : rules::patchFailed,
                            "STATE_DELTA: " + failure->message + ".", "state");
    }
}

} // namespace sightglass
