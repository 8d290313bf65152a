#include "core/platform/child_process.h"

#include <QCoreApplication>

#include <utility>

namespace sightglass {

ChildProcess::ChildProcess()
    : QProcess(QCoreApplication::instance())
{
}

// The program gets time to clean up, whereas QProcess would kill it at once.
ChildProcess::~ChildProcess()
{
    constexpr int graceMilliseconds = 1000;
    blockSignals(true);
    endProgram();
    if (m_guard.isIndependent) {
        setProcessState(NotRunning);
    } else if (!waitForFinished(graceMilliseconds)) {
        kill();
        waitForFinished(graceMilliseconds);
    }
}

void ChildProcess::startGuarded(const QString &program, const QStringList &arguments)
{
    const Result<ProcessGuard> guard = guardProcess(*this);
    if (!guard) {
        setErrorString(QString::fromStdString(guard.error().message));
        emit errorOccurred(FailedToStart);
        return;
    }
    m_guard = *guard;
    start(program, arguments);
}

QString ChildProcess::whyNotStarted() const
{
    // What comes before names the system call.
    return errorString().section(": ", -1);
}

void ChildProcess::dismiss()
{
    endProgram();
    if (state() == NotRunning)
        return deleteLater();
    connect(this, &QProcess::stateChanged, this, [this](ProcessState state) {
        if (state == NotRunning)
            deleteLater();
    });
    closeWriteChannel();
}

void ChildProcess::endProgram()
{
    if (m_guard.endProgram)
        std::exchange(m_guard.endProgram, nullptr)();
}

} // namespace sightglass
