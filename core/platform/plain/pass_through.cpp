#include "core/platform/pass_through.h"

#include "core/platform/child_process.h"
#include "core/platform/signals.h"
#include "core/platform/standard_streams.h"

#include <QCoreApplication>
#include <QEventLoop>
#include <QSemaphore>

#include <cstdio>
#include <cstdlib>
#include <thread>

namespace sightglass {
namespace {

/// Is shared with the thread that reads standard input, which nothing can interrupt.
struct InputHandOver {
    std::function<void(const std::string &piece)> pass; ///< Belongs to the main thread.
    QSemaphore passed;
};

/// Empty at the end. Qt and the C library cannot tell how much is there, so this waits for a line.
std::string readPiece()
{
    constexpr size_t longest = size_t{64} << 10;
    std::string piece;
    for (int byte = 0; byte != '\n' && piece.size() < longest && (byte = std::getc(stdin)) != EOF;)
        piece += char(byte);
    return piece;
}

void handInputOver(const std::shared_ptr<InputHandOver> &handOver)
{
    // The end of the input is never acknowledged, so that this thread then rests for good.
    for (;;) {
        QMetaObject::invokeMethod(QCoreApplication::instance(), [handOver, piece = readPiece()] {
            if (handOver->pass)
                handOver->pass(piece);
        });
        handOver->passed.acquire();
    }
}

} // namespace

Result<ProgramEnd> passThrough(ChildProcess &process, const QString &program, const QStringList &arguments,
                               const StreamObserver &observe)
{
    useRawStandardStreams();
    const auto handOver = std::make_shared<InputHandOver>();
    QEventLoop loop;
    // Writing blocks while our reader is behind, and so holds the program back.
    const auto passOutput = [&](StandardStream stream, const QByteArray &bytes, std::FILE *to) {
        observe(stream, {bytes.constData(), size_t(bytes.size())});
        if (std::fwrite(bytes.constData(), 1, size_t(bytes.size()), to) < size_t(bytes.size())
            || std::fflush(to) != 0)
            process.terminate();
    };
    QObject::connect(&process, &QProcess::readyReadStandardOutput, &loop,
                     [&] { passOutput(StandardStream::Output, process.readAllStandardOutput(), stdout); });
    QObject::connect(&process, &QProcess::readyReadStandardError, &loop,
                     [&] { passOutput(StandardStream::Errors, process.readAllStandardError(), stderr); });
    QObject::connect(&process, &QProcess::bytesWritten, &loop, [&] {
        if (process.bytesToWrite() == 0)
            handOver->passed.release();
    });
    QObject::connect(&process, &QProcess::finished, &loop, &QEventLoop::quit);
    process.startGuarded(program, arguments);
    if (!process.waitForStarted(-1))
        return Error{process.whyNotStarted().toStdString()};

    surviveClosedPipes();
    handOver->pass = [&](const std::string &piece) {
        if (piece.empty())
            return process.closeWriteChannel();
        observe(StandardStream::Input, piece);
        process.write(piece.data(), qint64(piece.size()));
    };
    std::thread(handInputOver, handOver).detach();
    loop.exec();
    handOver->pass = nullptr;

    const int code = process.exitCode();
    const bool hasExited = process.exitStatus() == QProcess::NormalExit;
    process.dismiss();
    return ProgramEnd{hasExited ? code : 0, hasExited ? 0 : code};
}

void endAs(const ProgramEnd &end)
{
    constexpr int firstSignalCode = 128;
    // On Windows, what stands for the signal is the negative status of a crash.
    std::_Exit(end.signal > 0 ? firstSignalCode + end.signal : end.signal + end.exitCode);
}

} // namespace sightglass
