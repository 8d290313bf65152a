#pragma once

#include "core/events/session_events.h"
#include "core/protocols/acp/wire.h"

namespace sightglass::acp {

/// A session's modes, models and options. Agents list them as `configOptions`, or in two older forms.
class SessionSettings
{
public:
    /// Takes a result or an update, and returns whether it lists any.
    bool take(const Json &listing);
    /// For a request that has succeeded.
    void noteChosen(const Message &request);
    void setMode(const std::string &id);
    /// Nothing if the agent has no such mode.
    std::optional<std::string> nameOfMode(std::string_view id) const;
    /// Empty if the agent offers no choice of one.
    std::string model() const;

    extension::Settings toEvent() const;
    /// The settings and choices that would bring back `earlier`, a list of toEvent(). A choice that skips
    /// approvals is left out: it is to be made anew.
    std::vector<std::pair<std::string, std::string>> choicesToRestore(const Json &earlier) const;
    /// Lacks the session's id.
    Message requestFor(const std::string &setting, const std::string &choice) const;

private:
    struct Known {
        extension::Setting shown;
        std::string category;
        std::string_view method; ///< The one that sets it.
    };

    void takeOlderForm(const Json &list, const Json &current, Known known);

    std::vector<Known> m_settings;
};

} // namespace sightglass::acp
