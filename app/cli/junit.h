#pragma once

#include <optional>
#include <string>
#include <vector>

namespace sightglass {

struct JUnitCase {
    enum class Verdict { Passed, Failed, Error };

    std::string name;
    Verdict verdict = Verdict::Passed;
    std::string message;
    std::string details;
    std::optional<double> seconds;
};

struct JUnitSuite {
    std::string name;
    std::vector<JUnitCase> cases;
};

/// Valid XML, whatever bytes the texts hold.
std::string junitXml(const std::string &name, const std::vector<JUnitSuite> &suites);

} // namespace sightglass
