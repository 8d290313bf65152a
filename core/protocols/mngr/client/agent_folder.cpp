#include "core/protocols/mngr/client/agent_folder.h"

#include "core/journal/small_file.h"

#include <QDir>
#include <QRegularExpression>

namespace sightglass::mngr {
namespace {

/// Empty if it cannot be read. A pipe in its place would never end.
QString textOfFile(const QString &path)
{
    const Result<QByteArray> bytes = QFileInfo(path).isFile() ? readSmallFile(path, "state") : Error();
    return bytes ? QString::fromUtf8(*bytes) : QString();
}

bool isAgentsOwn(const QString &folder)
{
    return QFileInfo::exists(folder + "/data.json")
        && QFileInfo(QDir::cleanPath(folder)).dir().dirName() == u"agents";
}

QString configDirectoryIn(const QString &envFile)
{
    static const QRegularExpression assignment(
        R"(^\s*(?:export\s+)?CLAUDE_CONFIG_DIR\s*=\s*(["']?)(.*?)\1\s*$)",
        QRegularExpression::MultilineOption);
    QString directory;
    for (const QRegularExpressionMatch &match : assignment.globalMatch(textOfFile(envFile)))
        directory = match.captured(2);
    return directory.startsWith(u"~/") ? QDir::homePath() + directory.sliced(1) : directory;
}

} // namespace

Json agentsIn(const QString &folder)
{
    QFileInfoList folders = QDir(folder + "/agents").entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot);
    if (isAgentsOwn(folder))
        folders = {QFileInfo(QDir::cleanPath(folder))};
    Json agents = Json::array();
    for (const QFileInfo &each : std::as_const(folders)) {
        Json data = Json::parseOrAbsent(textOfFile(each.filePath() + "/data.json").toStdString());
        if (!data["id"].isString())
            continue;
        data.set("id", each.fileName().toStdString());
        agents.append(std::move(data));
    }
    return agents;
}

AgentFolder::AgentFolder(const QString &folder, const QString &id)
    : m_host(QDir::cleanPath(isAgentsOwn(folder) ? folder + "/../.." : folder))
    , m_id(id)
{
}

QString AgentFolder::path(const QString &relative) const
{
    return QDir::cleanPath(m_host + "/agents/" + m_id + '/' + relative);
}

bool AgentFolder::exists() const
{
    return isPlainName(m_id) && QFileInfo::exists(path("data.json"));
}

QStringList AgentFolder::sessions() const
{
    QStringList ids;
    for (const QString &line : textOfFile(path("claude_session_id_history")).split('\n')) {
        if (const QString id = line.simplified().section(' ', 0, 0); isPlainName(id))
            ids.append(id);
    }
    ids.removeDuplicates();
    return ids;
}

QString AgentFolder::projects() const
{
    const QString own = path("plugin/claude/anthropic");
    for (const QString &directory : {configDirectoryIn(path("env")), configDirectoryIn(m_host + "/env"),
                                     QFileInfo::exists(own) ? own : QString()}) {
        if (!directory.isEmpty())
            return directory + "/projects";
    }
    return QDir::homePath() + "/.claude/projects";
}

QString AgentFolder::find(const QString &relative) const
{
    for (const QFileInfo &project : QDir(projects()).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        if (QString candidate = project.filePath() + '/' + relative; QFileInfo(candidate).isFile())
            return candidate;
    }
    return {};
}

bool isPlainName(const QString &name)
{
    static const QRegularExpression plain(R"(\A[\w-][\w.-]*\z)");
    return name.contains(plain);
}

} // namespace sightglass::mngr
