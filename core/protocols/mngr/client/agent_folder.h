#pragma once

#include "core/json/json.h"

#include <QStringList>

namespace sightglass::mngr {

/// The data.json of each agent in a host directory, or of the one whose own folder it is.
Json agentsIn(const QString &folder);

/// Where one agent's files are.
class AgentFolder
{
public:
    /// `folder` is as for agentsIn().
    AgentFolder(const QString &folder, const QString &id);

    QString path(const QString &relative = {}) const;
    bool exists() const;
    /// The ids of its sessions, oldest first.
    QStringList sessions() const;
    /// The folder that holds a folder of sessions for each project.
    QString projects() const;
    /// The file of that name in any project's folder; empty if there is none yet.
    QString find(const QString &relative) const;

private:
    QString m_host;
    QString m_id;
};

/// Whether an id that an agent wrote can be used in a path, and stay in its folder.
bool isPlainName(const QString &name);

} // namespace sightglass::mngr
