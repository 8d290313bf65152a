#pragma once

#include "core/events/session_events.h"
#include "core/events/usage.h"

#include <QString>

namespace sightglass {

struct SessionInfo;

/// One that the agent has not listed goes by its id.
extension::SettingChoice currentChoiceOf(const extension::Setting &setting);
/// Warns of the choice with that label.
QString skipsApprovalsText(const QString &label);
/// The same for the current choice that skips approvals; empty if there is none.
QString approvalsWarningOf(const SessionInfo &session);

// Each is empty where the agent has not said.
std::optional<int> percentUsed(const extension::ContextUse &use);
QString contextText(const extension::ContextUse &use);
QString costText(const Cost &cost);

} // namespace sightglass
