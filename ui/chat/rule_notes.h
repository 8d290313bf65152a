#pragma once

#include "core/transcript/row.h"
#include "ui/transcript/rule_note.h"

#include <map>

namespace sightglass {

class ThreadSession;

/// For each card of the thread that a rule denies, has decided or was overruled on.
std::map<RowId, RuleNote> ruleNotesOf(const ThreadSession &thread);

} // namespace sightglass
