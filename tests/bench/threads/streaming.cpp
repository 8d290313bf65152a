#include "tests/bench/threads/bench.h"

#include <QPlainTextEdit>
#include <QThreadPool>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <thread>

namespace sightglass::bench {
namespace {

using namespace std::chrono_literals;

/// Presses keys from a thread of its own, as a window system would, so a busy event loop counts as delay.
class Typist : public QObject
{
public:
    Typist(QPlainTextEdit &field, int presses)
        : m_field(field)
    {
        m_clock.start();
        field.viewport()->installEventFilter(this);
        m_hand = std::jthread([this, presses] {
            for (int count = 0; count < presses; ++count) {
                std::this_thread::sleep_for(37ms);
                QMetaObject::invokeMethod(this, [this, at = m_clock.nsecsElapsed()] { press(at); });
            }
        });
    }

    /// From each press until all of the frame that shows it has been painted, in milliseconds.
    const std::vector<double> &delays() const { return m_delays; }

protected:
    bool eventFilter(QObject *, QEvent *event) override
    {
        if (event->type() == QEvent::Paint && !m_unpainted.empty()) {
            QMetaObject::invokeMethod(
                this,
                [this, painted = std::exchange(m_unpainted, {})] {
                    for (const qint64 at : painted)
                        m_delays.push_back(double(m_clock.nsecsElapsed() - at) / 1e6);
                },
                Qt::QueuedConnection);
        }
        return false;
    }

private:
    void press(qint64 at)
    {
        const bool isSpace = m_delays.size() % 6 == 5;
        QKeyEvent key(QEvent::KeyPress, isSpace ? Qt::Key_Space : Qt::Key_A, {}, isSpace ? " " : "a");
        m_unpainted.push_back(at);
        QApplication::sendEvent(&m_field, &key);
    }

    QPlainTextEdit &m_field;
    QElapsedTimer m_clock;
    std::vector<qint64> m_unpainted;
    std::vector<double> m_delays;
    std::jthread m_hand;
};

double heapMegabytes()
{
    QThreadPool::globalInstance()->waitForDone();
#ifdef __GLIBC__
    return double(mallinfo2().uordblks + mallinfo2().hblkhd) / 1e6;
#else
    return qQNaN();
#endif
}

/// Keeps that many new threads talking, and shows each in turn. Returns the figures from just before it
/// deletes them.
Json converse(Session &session, const Connection &agent, int count, std::chrono::seconds time, int visitMs)
{
    std::vector<ThreadSession *> threads(count);
    size_t wireBytes = 0;
    for (ThreadSession *&thread : threads) {
        thread = session.workspace.newThread(agent);
        say(*thread, "Go");
        QObject::connect(thread, &ThreadSession::entryMade, thread, [&wireBytes](const Entry &entry) {
            if (const auto *data = std::get_if<Entry::Data>(&entry.content))
                wireBytes += data->bytes.size();
            else if (const auto *request = std::get_if<Entry::Request>(&entry.content))
                wireBytes += request->body->size();
        });
    }
    std::vector<ThreadKey> keys;
    std::ranges::transform(threads, std::back_inserter(keys), &ThreadSession::key);
    QTimer visits;
    QObject::connect(&visits, &QTimer::timeout, &visits, [&, next = size_t{0}]() mutable {
        // First, because showing a thread closes those that are idle, which frees what they have gathered.
        for (ThreadSession *thread : threads) {
            if (!thread->isBusy())
                say(*thread, "Go on");
        }
        session.window.chat().openThread(keys[next++ % keys.size()]);
    });
    visits.start(visitMs);

    Json halves = Json::array();
    for (int half = 0; half < 2; ++half) {
        const QDeadlineTimer end(time / 2);
        waitUntil([&end] { return end.hasExpired(); });
        halves.append(Json::object({{"wireMB", double(wireBytes) / 1e6},
                                    {"heapMB", heapMegabytes()},
                                    {"residentMB", residentMegabytes()},
                                    {"open", session.workspace.threads().size()}}));
    }
    visits.stop();
    for (const ThreadKey key : keys)
        session.workspace.deleteThread(key);
    waitForStore(session.workspace);
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    return halves;
}

} // namespace

Json typeWhileStreaming(const QString &folder, const QUrl &agent)
{
    constexpr int presses = 400;
    Session session(folder, 1);
    ThreadSession &thread = *session.window.chat().currentThread();
    waitUntil([&] { return session.window.isActiveWindow() && !thread.isBusy(); });
    Connection connection = *thread.connection();
    connection.url = agent;
    thread.setConnection(connection);
    const size_t eventsBefore = thread.summary().eventCount;
    say(thread, "Go");
    waitUntil([&] { return thread.summary().eventCount > eventsBefore + 100; });

    const size_t firstEvent = thread.summary().eventCount;
    const Typist typist(*qobject_cast<QPlainTextEdit *>(session.window.focusWidget()), presses);
    const double time = millisecondsOf([&] { waitUntil([&] { return typist.delays().size() == presses; }); });
    return Json::object(
        {{"p99Ms", percentile(typist.delays(), 0.99)},
         {"medianMs", percentile(typist.delays(), 0.5)},
         {"rows", thread.rows().size()},
         {"tokensPerSecond", double(thread.summary().eventCount - firstEvent) / time * 1000}});
}

Json soak(const QString &folder, const QUrl &agent, int threads, int seconds, int visitMs)
{
    Session session(folder);
    const Connection connection = session.workspace.connections().save({.name = "bench", .url = agent});
    // Fonts, glyphs and the store's pages are cached on first use.
    converse(session, connection, threads, std::chrono::seconds(seconds / 40 + 1), visitMs);
    const double before = heapMegabytes();
    const Json halves = converse(session, connection, threads, std::chrono::seconds(seconds), visitMs);
    return Json::object({{"heapBeforeMB", before}, {"halves", halves}, {"heapAfterMB", heapMegabytes()}});
}

} // namespace sightglass::bench
