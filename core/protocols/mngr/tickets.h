#pragma once

#include "core/json/string_map.h"

#include <vector>

namespace sightglass::mngr {

/// What the `tk` ticket tool has said of one step. A member that is empty has not changed.
struct StepNews {
    std::string id;
    std::string_view status; ///< As extension::task has it.
    std::string title;
    std::string summary;
};

/// Reads an agent's steps from the output of its ticket tool, since nothing else announces them.
class Tickets
{
public:
    /// `command` is the shell command that gave `output`, if one did.
    std::vector<StepNews> read(std::string_view output, std::string_view command);

private:
    bool isStep(std::string_view id) const;
    void readDescriptions(std::string_view output, std::vector<StepNews> &news);
    void readTransitions(std::string_view output, std::vector<StepNews> &news) const;
    void readArguments(std::string_view output, std::string_view command, std::vector<StepNews> &news) const;

    StringSet m_described;
};

/// Whether the command only keeps the books, so that its steps say all that it would.
bool isBookkeeping(std::string_view command);

} // namespace sightglass::mngr
