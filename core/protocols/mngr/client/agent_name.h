#pragma once

#include "core/protocols/mngr/mngr_transformer.h"

#include <QString>

namespace sightglass::mngr {

/// What a Connection::agent names.
struct AgentName {
    explicit AgentName(const QString &name)
        : id(name.section(QLatin1StringView(subagentInfix.data(), subagentInfix.size()), 0, 0))
        , subagent(name.mid(id.size() + std::ssize(subagentInfix)))
    {
    }

    QString id;
    QString subagent; ///< Its session; empty for the agent itself.
};

} // namespace sightglass::mngr
