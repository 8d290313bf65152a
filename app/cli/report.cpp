#include "app/cli/report.h"

#include <algorithm>

namespace sightglass {

std::string counted(size_t count, const std::string &noun)
{
    return (count == 0 ? "no" : std::to_string(count)) + ' ' + noun + (count == 1 ? "" : "s");
}

std::string passedOutOf(size_t passCount, size_t total)
{
    return std::to_string(passCount) + " of " + std::to_string(total) + " passed";
}

std::string jsonReportOf(const Json &results)
{
    const bool passed =
        std::ranges::all_of(results.items(), [](const Json &result) { return result["passed"].isTrue(); });
    return Json::object({{"passed", passed}, {"results", results}}).serialize() + '\n';
}

} // namespace sightglass
