#include "core/links/process_link.h"

#include "core/platform/child_process.h"

namespace sightglass {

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
    const Result<QString> path = findProgram(m_request);
    if (!path)
        return failToStart(path.error().message);
    m_process = new ChildProcess;
    m_process->setWorkingDirectory(m_request.folder);
    m_process->setProcessEnvironment(environmentOf(m_request));
    connect(m_process, &QProcess::started, this, &ProcessLink::noteConnected);
    connect(m_process, &QProcess::readyReadStandardOutput, this, &ProcessLink::readOutput);
    connect(m_process, &QProcess::readyReadStandardError, this, &ProcessLink::readErrors);
    connect(m_process, &QProcess::finished, this, &ProcessLink::finish);
    connect(m_process, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            failToStart(whyNotStarted(m_request, m_process->whyNotStarted()));
    });
    m_process->startGuarded(*path, m_request.arguments);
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
void ProcessLink::failToStart(const std::string &reason)
{
    const Entry::End end{Entry::End::How::Lost, reason, Entry::End::Cause::NeverConnected};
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
    const bool hasExited = m_process->exitStatus() == QProcess::NormalExit;
    Entry::End end = endOfProgram(m_request, hasExited ? std::optional(m_process->exitCode()) : std::nullopt);
    if (m_errors)
        m_errors->report(Entry::End{});
    receive(std::move(end));
}

} // namespace sightglass
