#include "core/platform/child_process.h"

#include <QCoreApplication>

#include <array>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>

namespace sightglass {
namespace {

/// Starts a new process group, with a guard in it that ends the group once `lifeline` has no writer. A
/// process must do that, since nothing of ours runs after a crash. Returns the group's id, or 0 with errno
/// set.
pid_t startGuardedGroup(int lifeline)
{
    // The shell exits at once and leaves the guard behind, which keeps the group's id from being used again.
    std::string script = "trap '' HUP INT TERM TTIN TTOU; exec 3<&0 >/dev/null 2>&1; "
                         "{ read -r _ <&3; kill -s TERM -- -$$; sleep 1; kill -s KILL -- -$$; } &";
    std::string shell = "/bin/sh";
    std::string option = "-c";
    const std::array<char *, 4> arguments{shell.data(), option.data(), script.data(), nullptr};
    const std::array<char *, 1> environment{};

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, lifeline, STDIN_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t group = 0;
    const int error =
        posix_spawn(&group, shell.c_str(), &files, &attributes, arguments.data(), environment.data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) {
        errno = error;
        return 0;
    }
    while (waitpid(group, nullptr, 0) < 0 && errno == EINTR) {
    }
    return group;
}

} // namespace

ChildProcess::ChildProcess()
    : QProcess(QCoreApplication::instance())
{
}

ChildProcess::~ChildProcess()
{
    cutLifeline();
    // The guard gives the program time to clean up, whereas QProcess would kill it at once and wait.
    blockSignals(true);
    setProcessState(NotRunning);
}

void ChildProcess::startInGroup(const QString &program, const QStringList &arguments)
{
    std::array ends{-1, -1};
    const pid_t group = pipe2(ends.data(), O_CLOEXEC) == 0 ? startGuardedGroup(ends[0]) : 0;
    const QString failure = group == 0 ? qt_error_string() : QString();
    ::close(ends[0]);
    m_lifeline = ends[1];
    if (group == 0) {
        setErrorString(failure);
        emit errorOccurred(FailedToStart);
        return;
    }
    setChildProcessModifier([group] {
        if (setpgid(0, group) != 0)
            _exit(EXIT_FAILURE);
    });
    start(program, arguments);
}

void ChildProcess::dismiss()
{
    cutLifeline();
    if (state() == NotRunning)
        return deleteLater();
    connect(this, &QProcess::stateChanged, this, [this](ProcessState state) {
        if (state == NotRunning)
            deleteLater();
    });
    closeWriteChannel();
}

void ChildProcess::cutLifeline()
{
    if (m_lifeline >= 0)
        ::close(std::exchange(m_lifeline, -1));
}

} // namespace sightglass
