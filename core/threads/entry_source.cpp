#include "core/threads/entry_source.h"

#include "core/transcript/summary.h"

namespace sightglass {

ThreadStatus EntrySource::statusOf(const Summary &summary, bool isRunning) const
{
    if (isRunning)
        return ThreadStatus::Running;
    if (!summary.questions.empty())
        return ThreadStatus::Paused;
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

} // namespace sightglass
