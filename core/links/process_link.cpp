#include "core/links/process_link.h"

#include "core/format_message.h"
#include "core/platform/child_process.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace sightglass {
namespace {

std::string urlOfProgram(const ProcessRequest &request)
{
    return request.program.toUtf8().toPercentEncoding("/").toStdString();
}

QProcessEnvironment environmentOf(const ProcessRequest &request)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    // It names our folder, which need not be the program's, and sounds like a password.
    environment.remove("PWD");
    for (const auto &[name, value] : request.environment.asKeyValueRange())
        environment.insert(name, value);
    return environment;
}

/// Adds the credentials that the program is given to `secrets`, and leaves them out of the entry. Any
/// variable can be one, so only the names of those are told.
Entry::Request spawnEntryOf(const ProcessRequest &request, KnownSecrets &secrets)
{
    const auto learn = [&](const QString &name, const QString &value) {
        const std::vector<Secret> found =
            credentialsIn(Json::object({{name.toStdString(), value.toStdString()}}));
        for (const Secret &secret : found)
            secrets.add(secret);
        return found.empty() ? value.toStdString() : std::string(maskedValue);
    };
    const QProcessEnvironment environment = environmentOf(request);
    for (const QString &name : environment.keys())
        learn(name, environment.value(name));
    Json names = Json::array();
    for (const QString &name : request.environment.keys())
        names.editItems().emplace_back(name.toStdString());

    // As in "--token VALUE", "--token=VALUE" and "TOKEN=VALUE".
    static const QRegularExpression assignment(QStringLiteral(R"(\A[\w-]+=)"));
    Json arguments = Json::array();
    QString option;
    for (const QString &argument : request.arguments) {
        const bool isOption = argument.startsWith(u'-');
        // The value of an option is taken whole, since base64 has equals signs too.
        const QString start =
            isOption || !soundsSecret(option) ? assignment.match(argument).captured() : QString();
        const QString name = !start.isEmpty() ? start.chopped(1) : isOption ? QString() : option;
        arguments.editItems().emplace_back(start.toStdString() + learn(name, argument.sliced(start.size())));
        option = isOption && start.isEmpty() ? argument : QString();
    }
    const Json body = Json::object(
        {{"arguments", arguments}, {"folder", request.folder.toStdString()}, {"environment", names}});
    return {std::string(spawnMethod), urlOfProgram(request), {}, body.serialize()};
}

} // namespace

Entry::Request errorEntryOf(const ProcessRequest &request)
{
    return {std::string(standardErrorMethod), urlOfProgram(request)};
}

ProcessLink::ProcessLink(ProcessRequest request, const std::shared_ptr<KnownSecrets> &secrets, int64_t number,
                         QObject *parent)
    : Link({spawnEntryOf(request, *secrets), secrets, request.idleTimeout, request.maxOutputMebibytes, true},
           number, parent)
    , m_request(std::move(request))
{
}

ProcessLink::~ProcessLink()
{
    if (m_process)
        m_process->dismiss();
}

void ProcessLink::connectToPeer()
{
    if (!m_request.folder.isEmpty() && !QFileInfo(m_request.folder).isDir())
        return failToStart(tr("there is no folder %1").arg(m_request.folder));
    m_process = new ChildProcess;
    m_process->setWorkingDirectory(m_request.folder);
    m_process->setProcessEnvironment(environmentOf(m_request));
    connect(m_process, &QProcess::started, this, &ProcessLink::noteConnected);
    connect(m_process, &QProcess::readyReadStandardOutput, this, &ProcessLink::readOutput);
    connect(m_process, &QProcess::readyReadStandardError, this, &ProcessLink::readErrors);
    connect(m_process, &QProcess::finished, this, &ProcessLink::finish);
    connect(m_process, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            failToStart(m_process->errorString().section(": ", -1));
    });
    m_process->startInGroup(m_request.program, m_request.arguments);
}

void ProcessLink::write(const std::string &message)
{
    m_process->write(message.data(), qint64(message.size()));
}

void ProcessLink::hangUp()
{
    if (const QPointer<ChildProcess> process = std::exchange(m_process, nullptr)) {
        process->disconnect(this);
        process->dismiss();
    }
    if (m_errors)
        m_errors->close();
}

// From the event loop, so that whoever opens the link can listen for its end.
void ProcessLink::failToStart(const QString &cause)
{
    const Entry::End end{Entry::End::How::Lost,
                         formatMessage(tr("%1 could not be started: %2."), m_request.program, cause),
                         Entry::End::Cause::NeverConnected};
    QTimer::singleShot(0, this, [this, end] { receive(end); });
}

void ProcessLink::readOutput()
{
    std::string bytes = m_process->readAllStandardOutput().toStdString();
    noteHeard(bytes);
    receive(Entry::Data{std::move(bytes)});
}

void ProcessLink::readErrors()
{
    std::string bytes = m_process->readAllStandardError().toStdString();
    if (m_errors)
        m_errors->report(Entry::Data{std::move(bytes)});
}

void ProcessLink::finish()
{
    using Cause = Entry::End::Cause;
    const QString &program = m_request.program;
    const int code = m_process->exitCode();
    Entry::End end{.exitCode = code};
    if (m_process->exitStatus() == QProcess::CrashExit)
        end = {Entry::End::How::Lost, formatMessage(tr("%1 crashed or was killed."), program), Cause::Killed};
    else if (code != 0)
        end = {Entry::End::How::Lost, formatMessage(tr("%1 exited with code %2."), program, code),
               Cause::Exited, code};
    if (m_errors)
        m_errors->report(Entry::End{});
    receive(std::move(end));
}

} // namespace sightglass
