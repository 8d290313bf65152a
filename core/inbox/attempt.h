#pragma once

#include "core/inbox/pending_approval.h"

namespace sightglass {

/// Makes `answers`, which must be fit to be sent, the pause's latest attempt. `decidedBy` has the rule that
/// decided each part, in the order of the parts; without it, the person at this computer did.
void beginAttempt(PendingApproval &pending, const std::vector<Answer> &answers,
                  std::span<const ApprovalRule> rules, const std::vector<std::string> &decidedBy = {});

/// The denials that `answers` go against, and that have not been overruled.
std::vector<Denial> standingDenials(const PendingApproval &pending, const std::vector<Answer> &answers,
                                    std::span<const ApprovalRule> rules);

/// What a person must know before answering again; empty if there is no attempt that went wrong.
QString warningAbout(const PendingApproval &pending);

} // namespace sightglass
