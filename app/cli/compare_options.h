#pragma once

#include "core/compare/comparison.h"
#include "core/compare/report.h"

class QCommandLineParser;

namespace sightglass {

/// How `diff` and `test` were asked to compare.
struct CompareOptions {
    Ignored ignored;
    Extent extent = Extent::Branch;
    Listing listing = Listing::Differences;
    // Percentages.
    std::optional<double> maxSlower;
    std::optional<double> maxMoreTokens;

    /// A sentence for each measure that has grown by more than is allowed.
    Result<std::vector<std::string>> excessesIn(const Comparison &comparison) const;
};

void declareCompareOptions(QCommandLineParser &parser);
Result<CompareOptions> readCompareOptions(const QCommandLineParser &parser);

} // namespace sightglass
