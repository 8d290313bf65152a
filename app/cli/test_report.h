#pragma once

#include "app/cli/trials.h"

namespace sightglass {

/// The part of the text report for one conversation, which is printed as soon as it is known.
std::string textReport(const TestResult &test, Listing listing);
std::string totalOf(const std::vector<TestResult> &tests);
std::string jsonReport(const std::vector<TestResult> &tests);
std::string junitReport(const std::vector<TestResult> &tests, Listing listing);

} // namespace sightglass
