#include "core/platform/process_guard.h"

#include <QProcess>
#include <QRandomGenerator>

#include <array>
#include <fcntl.h>
#include <optional>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sightglass {
namespace {

/// A number that all of a program's descendants inherit, whatever group, session or environment they give
/// themselves, and by which /proc tells them apart. It is their limit of file locks, which Linux ignores. The
/// hard limit keeps the mark of a Sightglass that has started this one. Nothing if that limit is in real use.
std::optional<rlimit> newMark()
{
    constexpr rlim_t least = rlim_t{1} << 32;
    constexpr rlim_t most = rlim_t{1} << 62;
    rlimit limit{};
    if (getrlimit(RLIMIT_LOCKS, &limit) != 0 || limit.rlim_cur < least)
        return std::nullopt;
    const quint64 top = std::min(limit.rlim_cur, most);
    const rlim_t mark = QRandomGenerator::system()->bounded(top / 2, top);
    return rlimit{mark, limit.rlim_max == RLIM_INFINITY ? mark : limit.rlim_max};
}

/// Starts a new process group, with a guard in it. Once `lifeline` has no writer, the guard ends the group
/// and all that bear `mark`. A process must do that, since nothing of ours runs after a crash. Returns the
/// group's id, or 0 with errno set.
pid_t startGuardedGroup(int lifeline, const std::optional<rlimit> &mark)
{
    // The shell exits at once and leaves the guard behind, which keeps the group's id from being used again.
    // It kills more than once, for the sake of children that are born meanwhile.
    std::string script = "mark=" + (mark ? std::to_string(mark->rlim_cur) : "none") + R"sh(
        trap '' HUP INT TERM TTIN TTOU; exec 3<&0 >/dev/null 2>&1
        marked() { grep -ls "^Max file locks.* $mark " /proc/[0-9]*/limits | cut -d/ -f3; }
        {
            read -r _ <&3
            ids=$(marked); kill -s TERM -- ${ids:--$$}
            sleep 1
            for _ in 1 2 3; do ids=$(marked); kill -s KILL -- $ids || break; done
            kill -s KILL -- -$$
        } &)sh";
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

Result<ProcessGuard> guardProcess(QProcess &process)
{
    std::array ends{-1, -1};
    const std::optional<rlimit> mark = newMark();
    const pid_t group = pipe2(ends.data(), O_CLOEXEC) == 0 ? startGuardedGroup(ends[0], mark) : 0;
    const QString failure = group == 0 ? qt_error_string() : QString();
    close(ends[0]);
    if (group == 0) {
        close(ends[1]);
        return Error{failure.toStdString()};
    }
    process.setChildProcessModifier([group, mark, earlier = process.childProcessModifier()] {
        if (setpgid(0, group) != 0 || (mark && setrlimit(RLIMIT_LOCKS, &*mark) != 0))
            _exit(EXIT_FAILURE);
        if (earlier)
            earlier();
    });
    return ProcessGuard{.endProgram = [lifeline = ends[1]] { close(lifeline); }, .isIndependent = true};
}

} // namespace sightglass
