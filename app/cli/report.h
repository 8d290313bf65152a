#pragma once

#include "core/json/json.h"

// What the commands' reports have in common.
namespace sightglass {

/// "no problems", "1 problem", "2 problems".
std::string counted(size_t count, const std::string &noun);
/// "2 of 3 passed".
std::string passedOutOf(size_t passCount, size_t total);
/// The line of a JSON report, which has passed if each of `results` has.
std::string jsonReportOf(const Json &results);

} // namespace sightglass
