#pragma once

#include "core/clients/attached_client.h"
#include "core/protocols/mngr/client/agent_folder.h"
#include "core/protocols/mngr/client/watched_file.h"

#include <QPointer>

class QFileSystemWatcher;

namespace sightglass::mngr {

class PreviewPoller;

/// Watches one agent or subagent through its state directory, and writes nothing there. While the agent is
/// idle it runs no timer: the system says when a file changes.
class FolderClient : public AttachedClient
{
    Q_OBJECT

public:
    FolderClient();

    Result<> send(const History &history, const UserMessage &message) override;
    void setPollingHint(const PollingHint &hint) override;

    static QString whyReadOnly(const Connection &connection);

private:
    void resumeAt(const Json &bookmark) override;
    void openLinks() override;
    void closeFiles();

    AgentFolder folder() const;
    WatchedFile &file(const QString &path);
    void scanAfter(std::chrono::milliseconds delay);
    void scan();
    /// Those that are there, in the order in which they are read.
    QStringList findSessionFiles();
    void readSubagentLinks(const QString &sessionFile);
    void watchProjects(const QString &name);
    void watch(QString path);

    std::map<QString, WatchedFile> m_files;
    QHash<QString, qint64> m_offsets; ///< Of the files that earlier attempts have read.
    QHash<QString, QString> m_sessionFiles; ///< By session; empty for one that has none.
    QPointer<QFileSystemWatcher> m_watcher;
    QPointer<PreviewPoller> m_previews;
    PollingHint m_pollingHint;
    bool m_scanIsComing = false;
    bool m_awaitsResumption = false;
};

} // namespace sightglass::mngr
