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
        if (const Result<> applied = applyPatch(state, event["delta"]); !applied)
            problems.report(rules::patchFailed, "STATE_DELTA: " + applied.error().message + ".", "state");
    }
}

} // namespace sightglass
