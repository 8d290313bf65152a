#include "core/protocols/mngr/client/folder_client.h"

#include "core/format_message.h"
#include "core/protocols/mngr/client/agent_name.h"
#include "core/protocols/mngr/client/preview_poller.h"
#include "core/protocols/mngr/client/settings.h"

#include <QDir>
#include <QFileSystemWatcher>

namespace sightglass::mngr {
namespace {

using namespace std::chrono_literals;
using How = Entry::End::How;

/// One line is often written in several pieces, and a turn touches several files at once.
constexpr auto settlingTime = 20ms;
/// For a system that will watch no more files.
constexpr auto pollingTime = 2s;

} // namespace

FolderClient::FolderClient()
{
    connect(this, &AttachedClient::droppingLinks, this, &FolderClient::closeFiles);
    connect(&links(), &Links::unblocked, this, [this] {
        if (std::exchange(m_awaitsResumption, false))
            scanAfter(0ms);
    });
}

Result<> FolderClient::send(const History &, const UserMessage &)
{
    return Error{whyReadOnly(connection()).toStdString()};
}

void FolderClient::setPollingHint(const PollingHint &hint)
{
    m_pollingHint = hint;
    const auto intervalOf = [this](const Setting &setting) {
        return std::chrono::milliseconds(setting.valueIn(connection().settings).toInteger().value_or(0));
    };
    const std::chrono::milliseconds onScreen = intervalOf(previewOnScreenSetting);
    const bool isWanted = hint.agentIsAtWork && onScreen > 0ms;
    if (m_previews)
        m_previews->setInterval(!isWanted         ? 0ms
                                : hint.isOnScreen ? onScreen
                                                  : intervalOf(previewOtherwiseSetting));
}

QString FolderClient::whyReadOnly(const Connection &)
{
    return tr("This agent is watched through its folder. Send to it with mngr, or through its server.");
}

void FolderClient::resumeAt(const Json &bookmark)
{
    for (const auto &[path, size] : bookmark["files"].members())
        m_offsets[QString::fromStdString(path)] = size.toInteger().value_or(0);
}

void FolderClient::openLinks()
{
    if (!folder().exists())
        return tryAgainLater(formatMessage(QObject::tr("There is no agent in %1."), folder().path()));
    const QString subagent = AgentName(connection().agent).subagent;
    file(folder().path("data.json"))
        .open(subagent.isEmpty() ? Headers()
                                 : Headers{{std::string(subagentHeader), subagent.toStdString()}});

    m_watcher = new QFileSystemWatcher(attempt());
    const auto noteChange = [this] { scanAfter(settlingTime); };
    connect(m_watcher, &QFileSystemWatcher::fileChanged, this, noteChange);
    connect(m_watcher, &QFileSystemWatcher::directoryChanged, this, noteChange);
    if (subagent.isEmpty())
        m_previews = new PreviewPoller({links(), folder().path("plugin/claude/stream_buffer")}, attempt());
    setPollingHint(m_pollingHint);
    scanAfter(0ms);
}

void FolderClient::closeFiles()
{
    if (m_previews)
        std::exchange(m_previews, nullptr)->close();
    if (m_watcher)
        std::exchange(m_watcher, nullptr)->disconnect(this);
    for (auto &[path, each] : std::exchange(m_files, {})) {
        m_offsets[path] = each.offset();
        each.end(How::Closed);
    }
    m_sessionFiles.clear();
    m_scanIsComing = m_awaitsResumption = false;
}

AgentFolder FolderClient::folder() const
{
    return {connection().url.toLocalFile(), AgentName(connection().agent).id};
}

WatchedFile &FolderClient::file(const QString &path)
{
    return m_files.try_emplace(path, links(), path, m_offsets.value(path)).first->second;
}

void FolderClient::scanAfter(std::chrono::milliseconds delay)
{
    if (!std::exchange(m_scanIsComing, true))
        later(delay, [this] { scan(); });
}

// Each file is watched before it is read, so that no change falls between the two.
void FolderClient::scan()
{
    m_scanIsComing = false;
    const AgentFolder agent = folder();
    if (!agent.exists())
        return tryAgainLater(formatMessage(QObject::tr("The agent's folder %1 is gone."), agent.path()));
    watch(agent.path());
    watch(agent.path("claude_session_id_history"));
    watch(agent.path("claude_process_started"));
    for (const char *marker : {"claude_process_started", "permissions_waiting"})
        file(agent.path(marker)).lookAtMarker();

    for (const QString &path : findSessionFiles()) {
        watch(path);
        const Result<bool> hasMore = links().isBlocked() ? true : file(path).readOn();
        if (!hasMore)
            return tryAgainLater(hasMore.error().message);
        if (*hasMore) {
            m_awaitsResumption = links().isBlocked();
            return m_awaitsResumption ? void() : scanAfter(0ms);
        }
        readSubagentLinks(path);
    }
    noteLive();
}

QStringList FolderClient::findSessionFiles()
{
    const AgentFolder agent = folder();
    const QString subagent = AgentName(connection().agent).subagent;
    const QStringList sessions =
        subagent.isEmpty() || isPlainName(subagent) ? agent.sessions() : QStringList();
    QStringList paths;
    for (const QString &session : sessions) {
        // A session's file comes with its first message, so only the newest can still get one.
        const bool isNewest = session == sessions.last();
        if (!m_sessionFiles.contains(session) || (isNewest && m_sessionFiles[session].isEmpty())) {
            const QString name = session + (subagent.isEmpty() ? "" : "/subagents/" + subagent) + ".jsonl";
            if (isNewest && agent.find(name).isEmpty())
                watchProjects(name);
            m_sessionFiles[session] = agent.find(name);
        }
        if (const QString path = m_sessionFiles[session]; !path.isEmpty())
            paths.append(path);
    }
    return paths;
}

void FolderClient::readSubagentLinks(const QString &sessionFile)
{
    const QDir subagents(sessionFile.chopped(qstrlen(".jsonl")) + "/subagents");
    watch(subagents.path());
    for (const QFileInfo &meta : subagents.entryInfoList({"*.meta.json"}, QDir::Files)) {
        // Without it, the call is linked by its result.
        if (!m_files.contains(meta.filePath()) && meta.size() > 0)
            std::ignore = file(meta.filePath()).readWhole();
    }
}

void FolderClient::watchProjects(const QString &name)
{
    const QDir projects(folder().projects());
    watch(projects.path());
    for (const QFileInfo &project : projects.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot))
        watch(project.filePath() + '/' + name);
}

/// What is not there yet is awaited in the nearest folder that is.
void FolderClient::watch(QString path)
{
    while (!QFileInfo::exists(path) && QFileInfo(path).path() != path)
        path = QFileInfo(path).path();
    if (!m_watcher->files().contains(path) && !m_watcher->directories().contains(path)
        && !m_watcher->addPath(path))
        scanAfter(pollingTime);
}

} // namespace sightglass::mngr
