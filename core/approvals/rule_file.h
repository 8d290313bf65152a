#pragma once

#include "core/approvals/rule.h"

class QString;

namespace sightglass {

Json toJson(const ApprovalRule &rule);
/// Refuses a member that it does not know, since a misspelt one would widen the rule.
Result<ApprovalRule> ruleFrom(const Json &json);

std::string ruleFileOf(std::span<const ApprovalRule> rules);
/// All of the file's rules, or none.
Result<std::vector<ApprovalRule>> readRuleFile(const QString &path);

} // namespace sightglass
