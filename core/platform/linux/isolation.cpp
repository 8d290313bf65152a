#include "core/platform/isolation.h"

#include <QFile>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sightglass {
namespace {

constexpr int resultDescriptor = 3;
/// The result follows its size and this, by which one that was cut short is known.
constexpr char sizeMark = '.';

[[noreturn]] void workAsCopy(const std::function<QByteArray()> &work, std::chrono::seconds limit, int pipe)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    for (const int number : {SIGALRM, SIGINT, SIGTERM, SIGHUP, SIGSEGV, SIGBUS, SIGFPE, SIGABRT})
        std::signal(number, SIG_DFL);
    alarm(unsigned(limit.count()));
    const rlimit noDump{};
    setrlimit(RLIMIT_CORE, &noDump);
    // A library that calls exit() must not run the destructors of the original's objects.
    std::atexit([] { _exit(EXIT_FAILURE); });

    dup2(pipe, resultDescriptor);
    const int nowhere = open("/dev/null", O_RDWR);
    for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        dup2(nowhere, standard);
    closefrom(resultDescriptor + 1);

    const QByteArray result = work();
    const QByteArray sent = QByteArray::number(result.size()) + sizeMark + result;
    for (QByteArrayView rest = sent; !rest.isEmpty();) {
        const ssize_t written = write(resultDescriptor, rest.data(), size_t(rest.size()));
        rest = written < 0 ? QByteArrayView() : rest.sliced(written);
    }
    _exit(EXIT_SUCCESS);
}

} // namespace

std::optional<QByteArray> runIsolated(const std::function<QByteArray()> &work, std::chrono::seconds limit)
{
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
        return std::nullopt;
    const pid_t copy = fork();
    if (copy == 0)
        workAsCopy(work, limit, ends[1]);
    close(ends[1]);

    QFile output;
    const QByteArray received =
        output.open(ends[0], QIODevice::ReadOnly, QFile::AutoCloseHandle) ? output.readAll() : QByteArray();
    while (copy > 0 && waitpid(copy, nullptr, 0) < 0 && errno == EINTR) {
    }
    const qsizetype sizeEnd = received.indexOf(sizeMark);
    if (sizeEnd < 0 || received.first(sizeEnd).toLongLong() != received.size() - sizeEnd - 1)
        return std::nullopt;
    return received.sliced(sizeEnd + 1);
}

} // namespace sightglass
