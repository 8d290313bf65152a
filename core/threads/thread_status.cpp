#include "core/threads/thread_status.h"

#include "core/transcript/summary.h"

namespace sightglass {

ThreadStatus statusOf(const Summary &summary, Source source, bool busy)
{
    if (busy)
        return source == Source::File ? ThreadStatus::Loading : ThreadStatus::Running;
    if (!summary.questions.empty())
        return source == Source::File ? ThreadStatus::Paused : ThreadStatus::NeedsApproval;
    if (summary.run.stoppedByUser)
        return ThreadStatus::Stopped;
    switch (summary.run.outcome) {
    case Outcome::Error:
    case Outcome::Rejected:
    case Outcome::Refused:
        return ThreadStatus::Failed;
    // A run that is still open when nothing more can come.
    case Outcome::Running:
    case Outcome::Truncated:
        return ThreadStatus::CutShort;
    case Outcome::Cancelled:
        return ThreadStatus::Stopped;
    case Outcome::None:
    case Outcome::Success:
    case Outcome::Interrupt:
        break;
    }
    return summary.canContinue ? ThreadStatus::Paused : ThreadStatus::Idle;
}

ThreadStatus attachedStatusOf(const Summary &summary, bool hasActiveAgent)
{
    switch (summary.link.state) {
    case LinkStatus::State::None:
    case LinkStatus::State::Connecting:
        return ThreadStatus::Loading;
    case LinkStatus::State::Lost:
    case LinkStatus::State::Closed:
        return ThreadStatus::Disconnected;
    case LinkStatus::State::Live:
        break;
    }
    if (hasActiveAgent)
        return ThreadStatus::Running;
    // A run that is still open here only lacks the agent's word that its turn is over.
    return summary.isRunning() ? ThreadStatus::Idle : statusOf(summary, Source::Agent, false);
}

} // namespace sightglass
