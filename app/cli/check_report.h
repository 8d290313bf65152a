#pragma once

#include "core/replay/replay.h"

namespace sightglass {

/// What checking one file or agent found.
struct Verdict {
    std::string source;
    std::optional<Error> failure; ///< Why it could not be checked.
    std::vector<std::string> warnings; ///< Parts of the file that could not be read.
    std::string protocol;
    std::vector<Problem> problems; ///< Lints last.
    std::vector<Run> runs;

    static Verdict on(std::string source, const Replay &replay);
    bool passes() const;
};

std::string textReport(const std::vector<Verdict> &verdicts);
std::string jsonReport(const std::vector<Verdict> &verdicts);
std::string junitReport(const std::vector<Verdict> &verdicts);

} // namespace sightglass
