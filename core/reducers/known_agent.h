#pragma once

#include <memory>
#include <string>

namespace sightglass {

struct TerminalScreen;

/// An agent that a source has reported.
struct KnownAgent {
    std::string name; ///< Empty for the one that the thread is about.
    std::string condition; ///< A word or two, such as "Exited"; empty if it is simply there.
    std::shared_ptr<const TerminalScreen> screen; ///< Null if it has no terminal. A change makes a new one.
    bool operator==(const KnownAgent &) const = default;
};

} // namespace sightglass
