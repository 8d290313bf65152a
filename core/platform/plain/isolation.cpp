#include "core/platform/isolation.h"

#include <QSemaphore>
#include <QThread>

#include <future>

namespace sightglass {

std::optional<QByteArray> runIsolated(const std::function<QByteArray()> &work, std::chrono::seconds limit)
{
    // Neither is destroyed at exit, since work that has run out of time may still be going on.
    static auto *const turn = new QSemaphore(1);
    static QThread *last = nullptr;
    if (!turn->tryAcquire(1, limit))
        return std::nullopt;
    if (last)
        last->wait();
    delete last;

    std::packaged_task<QByteArray()> task(work);
    std::future<QByteArray> result = task.get_future();
    QThread *thread = QThread::create([task = std::move(task)]() mutable {
        task();
        turn->release();
    });
    last = thread;
    // As much as a main thread has. Others get 512 KiB on macOS.
    thread->setStackSize(8U << 20);
    thread->start();
    return result.wait_for(limit) == std::future_status::ready ? std::optional(result.get()) : std::nullopt;
}

} // namespace sightglass
