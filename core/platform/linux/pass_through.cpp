#include "core/platform/pass_through.h"

#include "core/platform/child_process.h"
#include "core/platform/signals.h"

#include <QEventLoop>

#include <array>
#include <atomic>
#include <csignal>
#include <fcntl.h>
#include <mutex>
#include <poll.h>
#include <sys/resource.h>
#include <thread>
#include <unistd.h>
#include <vector>

namespace sightglass {
namespace {

constexpr std::array passedSignals{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
std::atomic<pid_t> signalTarget = 0;
std::atomic<bool> hasPassedSignal = false;

void passSignal(int signal)
{
    hasPassedSignal = true;
    if (const pid_t target = signalTarget; target > 0)
        kill(target, signal);
}

/// A standard stream leads to /dev/null afterwards, since its number must not go to the next file.
void releaseDescriptor(int descriptor)
{
    if (descriptor <= STDERR_FILENO) {
        const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
        dup2(nothing, descriptor);
        descriptor = nothing;
    }
    close(descriptor);
}

/// False if `stop` is readable, and `descriptor` is not ready. `stop` may be -1.
bool waitUntilReady(int descriptor, short event, int stop)
{
    std::array<pollfd, 2> watched{{{descriptor, event, 0}, {stop, POLLIN, 0}}};
    while (poll(watched.data(), watched.size(), -1) < 0 && errno == EINTR) {
    }
    return watched[0].revents != 0;
}

// Whoever started us may have made the stream non-blocking.
bool writeWhole(int descriptor, std::string_view bytes)
{
    while (!bytes.empty()) {
        if (const ssize_t count = write(descriptor, bytes.data(), bytes.size()); count >= 0)
            bytes.remove_prefix(size_t(count));
        else if (errno == EAGAIN)
            waitUntilReady(descriptor, POLLOUT, -1);
        else if (errno != EINTR)
            return false;
    }
    return true;
}

/// Copies until either side closes, or until nothing is left to read once `stop` is readable.
void copyStream(int from, int to, int stop, const std::function<void(std::string_view)> &observe)
{
    std::vector<char> buffer(size_t{64} << 10);
    while (waitUntilReady(from, POLLIN, stop)) {
        const ssize_t count = read(from, buffer.data(), buffer.size());
        if (count < 0 && (errno == EINTR || errno == EAGAIN))
            continue;
        if (count <= 0)
            break;
        const std::string_view bytes(buffer.data(), size_t(count));
        observe(bytes);
        if (!writeWhole(to, bytes))
            break;
    }
    releaseDescriptor(from);
    releaseDescriptor(to);
}

} // namespace

// QProcess's own pipes would buffer without bounds, and pass no end of a stream on.
Result<ProgramEnd> passThrough(ChildProcess &process, const QString &program, const QStringList &arguments,
                               const StreamObserver &observe)
{
    std::array<std::array<int, 2>, 4> pipes{};
    for (std::array<int, 2> &ends : pipes) {
        if (pipe2(ends.data(), O_CLOEXEC) != 0)
            return Error{qt_error_string().toStdString()};
    }
    const auto &[input, output, errors, stop] = pipes;
    const std::array ofProgram{input[0], output[1], errors[1]};
    process.setChildProcessModifier([ofProgram] {
        for (int number = 0; number < std::ssize(ofProgram); ++number)
            dup2(ofProgram[number], number);
    });
    QEventLoop loop;
    QObject::connect(&process, &QProcess::finished, &loop, &QEventLoop::quit);
    process.startGuarded(program, arguments);
    if (!process.waitForStarted(-1))
        return Error{process.whyNotStarted().toStdString()};
    for (const int descriptor : ofProgram)
        close(descriptor);

    surviveClosedPipes();
    signalTarget = pid_t(process.processId());
    for (const int signal : passedSignals)
        std::signal(signal, passSignal);
    std::mutex mutex;
    std::vector<std::thread> copiers;
    const auto copy = [&, stopped = stop[0]](StandardStream stream, int from, int to) {
        copiers.emplace_back(copyStream, from, to, stopped, [&, stream](std::string_view bytes) {
            const std::scoped_lock lock(mutex);
            observe(stream, bytes);
        });
    };
    copy(StandardStream::Input, STDIN_FILENO, input[1]);
    copy(StandardStream::Output, output[0], STDOUT_FILENO);
    copy(StandardStream::Errors, errors[0], STDERR_FILENO);
    loop.exec();

    signalTarget = 0;
    for (const int signal : passedSignals)
        std::signal(signal, SIG_DFL);
    const int code = process.exitCode();
    const bool hasExited = process.exitStatus() == QProcess::NormalExit;
    // What it has started may hold its streams open.
    process.dismiss();
    close(stop[1]);
    for (std::thread &copier : copiers)
        copier.join();
    return ProgramEnd{hasExited ? code : 0, hasExited ? 0 : code, hasPassedSignal};
}

void endAs(const ProgramEnd &end)
{
    if (end.signal == 0)
        std::_Exit(end.exitCode);
    // A core dump of ours could replace the program's.
    const rlimit none{};
    setrlimit(RLIMIT_CORE, &none);
    std::signal(end.signal, SIG_DFL);
    raise(end.signal);
    constexpr int firstSignalCode = 128;
    std::_Exit(firstSignalCode + end.signal);
}

} // namespace sightglass
