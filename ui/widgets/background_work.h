#pragma once

#include <QFutureWatcher>
#include <QPromise>
#include <QThreadPool>

namespace sightglass {

/// One piece of work at a time, off the GUI thread. The result of work that a newer piece has overtaken is
/// dropped.
class BackgroundWork
{
public:
    template <typename Work, typename Take>
    void start(Work work, Take take)
    {
        const auto result = std::make_shared<std::optional<decltype(work())>>();
        const auto done = std::make_shared<QPromise<void>>();
        m_watcher = std::make_unique<QFutureWatcher<void>>();
        QObject::connect(m_watcher.get(), &QFutureWatcherBase::finished, m_watcher.get(),
                         [this, result, take = std::move(take)] {
                             m_watcher.release()->deleteLater();
                             take(std::move(result->value()));
                         });
        done->start();
        m_watcher->setFuture(done->future());
        QThreadPool::globalInstance()->start([result, done, work = std::move(work)] {
            result->emplace(work());
            done->finish();
        });
    }

    void abandon() { m_watcher.reset(); }
    bool isBusy() const { return m_watcher != nullptr; }

private:
    std::unique_ptr<QFutureWatcher<void>> m_watcher;
};

} // namespace sightglass
