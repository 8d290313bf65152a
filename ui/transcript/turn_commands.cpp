#include "ui/transcript/turn_commands.h"

#include "ui/models/transcript_model.h"
#include "ui/transcript/outline.h"

namespace sightglass {

using Action = Hotspot::Action;

std::vector<TurnCommand> rerunCommandsOf(const Outline &outline, int index)
{
    if (!outline.settings().canRerun())
        return {};
    const Row &row = outline.model().rowAt(index);
    if (row.speaker == Speaker::User && row.as<NoticeRow>())
        return {};
    if (row.speaker == Speaker::User)
        return {{Action::Edit, Icon::Pencil, Item::tr("Edit message")}};
    return {{Action::Regenerate, Icon::Retry, Item::tr("Regenerate")}};
}

std::vector<TurnCommand> attemptCommandsOf(const Outline &outline, int index)
{
    const Attempt &attempt = *outline.model().rowAt(index).attempt;
    if (attempt.count == 0)
        return {};
    const bool canSwitch = outline.settings().isAtRest();
    return {{Action::PreviousAttempt, Icon::ChevronLeft, Item::tr("Previous attempt"),
             canSwitch && attempt.number > 1},
            {Action::NextAttempt, Icon::ChevronRight, Item::tr("Next attempt"),
             canSwitch && attempt.number < attempt.count}};
}

} // namespace sightglass
