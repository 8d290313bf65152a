#pragma once

#include "core/debugger/timeline.h"
#include "core/reducers/messages.h"

#include <QDeadlineTimer>

namespace sightglass {

/// The history as it stood at a position. Keeping that for each model call would take the square of a
/// thread's length, so it is reduced when it is asked for: from the last whole list on that branch, or from
/// the last answer.
class PastMessages
{
public:
    explicit PastMessages(const Timeline &timeline)
        : m_timeline(timeline)
    {
    }

    /// Nothing if the time has run out. It then goes on from where it was when it is asked again.
    std::optional<Json> at(Position position, QDeadlineTimer deadline);

private:
    struct Stretch {
        Position first = 0;
        Position last = 0;
    };

    void planUpTo(Position position);
    bool listsAll(Position number) const;
    void reduce(Position number);

    const Timeline &m_timeline;
    std::optional<Messages> m_messages;
    ProblemLog m_alreadyReported;
    Position m_reached = 0;
    std::optional<Position> m_goal;
    std::vector<Stretch> m_left; ///< The last comes first.
};

} // namespace sightglass
