#pragma once

#include "core/events/observed_events.h"
#include "core/json/string_map.h"

#include <vector>

namespace sightglass::mngr {

/// Reads an agent's steps from the output of its `tk` ticket tool, since nothing else announces them.
class Tickets
{
public:
    /// `command` is the shell command that gave `output`, if one did.
    std::vector<extension::Task> read(std::string_view output, std::string_view command);

private:
    bool isStep(std::string_view id) const;
    void readDescriptions(std::string_view output, std::vector<extension::Task> &news);
    void readTransitions(std::string_view output, std::vector<extension::Task> &news) const;
    void readArguments(std::string_view output, std::string_view command,
                       std::vector<extension::Task> &news) const;

    StringSet m_described;
};

/// Whether the command only keeps the books, so that its steps say all that it would.
bool isBookkeeping(std::string_view command);

} // namespace sightglass::mngr
