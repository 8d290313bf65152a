// Usage: bench_threads STEP FOLDER [ARGUMENT]...
// Each step of the `threads` suite is a process of its own, and prints its figures as JSON.

#include "core/clients/endpoint.h"
#include "core/protocols/registry.h"
#include "core/store/store.h"
#include "core/transcript/huge_text.h"
#include "core/transcript/searchable_text.h"
#include "tests/bench/first_paint.h"
#include "tests/bench/threads/bench.h"
#include "ui/theme/style.h"

#include <QDir>
#include <QMutex>
#include <QProcess>
#include <QThreadPool>

#include <cmath>
#include <ctime>
#include <iostream>

namespace sightglass::bench {

void waitUntil(const std::function<bool()> &isDone)
{
    while (!isDone())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

double residentMegabytes()
{
    return statusKiB("VmRSS") * 1024 / 1e6;
}

void waitForStore(Workspace &workspace)
{
    bool isIdle = false;
    workspace.store().whenIdle(&workspace, [&isIdle] { isIdle = true; });
    waitUntil([&isIdle] { return isIdle; });
}

std::string wordOfRank(int rank)
{
    constexpr std::string_view consonants = "tnshrdlcmwfgpb";
    constexpr std::string_view vowels = "eaoiu";
    std::string word;
    for (size_t rest = rank; rest > 0; rest /= consonants.size() * vowels.size())
        word.append({consonants[rest % consonants.size()], vowels[rest / consonants.size() % vowels.size()]});
    return word + consonants[rank % 11];
}

std::string prose(QRandomGenerator &random, int words)
{
    constexpr double vocabulary = 50'000;
    std::string text;
    for (int count = 0; count < words; ++count)
        text += wordOfRank(int(std::pow(vocabulary, random.generateDouble()))) + ' ';
    return text;
}

namespace {

/// Counts how often each timer fires, on every thread.
class Application : public QApplication
{
public:
    using QApplication::QApplication;

    bool notify(QObject *receiver, QEvent *event) override
    {
        if (event->type() == QEvent::Timer) {
            const QMutexLocker lock(&m_mutex);
            ++m_firings[receiver];
        }
        return QApplication::notify(receiver, event);
    }

    int mostFiringsDuring(std::chrono::seconds time)
    {
        QEventLoop loop;
        QTimer end;
        connect(&end, &QTimer::timeout, &loop, &QEventLoop::quit);
        end.setTimerType(Qt::PreciseTimer);
        end.start(time);
        QMutexLocker lock(&m_mutex);
        m_firings.clear();
        lock.unlock();
        loop.exec();
        lock.relock();
        m_firings[&end] = 0;
        return std::ranges::max(m_firings);
    }

private:
    QMutex m_mutex;
    QHash<const QObject *, int> m_firings;
};

Json openThread(const QString &folder)
{
    Session session(folder);
    waitUntil([&] { return session.window.isActiveWindow(); });
    waitForStore(session.workspace);
    const ThreadSession *thread = nullptr;
    const double shown = millisecondsOf([&] {
        session.window.chat().openThread(1);
        thread = session.window.chat().currentThread();
        waitUntil([&] { return !thread->rows().empty(); });
        session.window.repaint();
    });
    const double replayed = millisecondsOf([&] { waitUntil([&] { return !thread->isBusy(); }); });
    waitForStore(session.workspace);
    QThreadPool::globalInstance()->waitForDone();
    size_t hugeBytes = 0;
    for (const Row &row : thread->rows()) {
        for (const PagedText &text : hugeTextsOf(row))
            hugeBytes += text.size();
    }
    return Json::object({{"shownMs", shown},
                         {"hugeBytes", hugeBytes},
                         {"replayedMs", shown + replayed},
                         {"residentMB", residentMegabytes()},
                         {"rows", thread->rows().size()}});
}

Json openFile(const QString &folder, const QString &path)
{
    Session session(folder);
    waitUntil([&] { return session.window.isActiveWindow(); });
    const ThreadSession *thread = nullptr;
    const double shown = millisecondsOf([&] {
        thread = session.workspace.openFile(path);
        waitUntil([&] { return !thread->rows().empty(); });
        session.window.repaint();
    });
    const auto searchableOf = [](const Row &row) { return searchableText(row, 0); };
    const std::vector<Row> first = thread->rows();
    const double rest = millisecondsOf([&] {
        waitUntil([&] { return !thread->isBusy(); });
        session.window.repaint();
    });
    if (!std::ranges::equal(first, std::span(thread->rows()).last(first.size()), {}, searchableOf,
                            searchableOf))
        qFatal("The rows that were shown first are not the last ones.");
    return Json::object({{"shownMs", shown},
                         {"loadedMs", shown + rest},
                         {"rows", thread->rows().size()},
                         {"peakMB", statusKiB("VmHWM") * 1024 / 1e6}});
}

Json costOfIdling(Application &application, const Session &session, int count, int seconds)
{
    const auto isIdle = [](const ThreadSession *thread) {
        return thread->status() == ThreadStatus::Idle && !thread->rows().empty();
    };
    waitUntil([&] { return std::ranges::count_if(session.workspace.threads(), isIdle) == count; });
    // The store is still writing what they have read.
    application.mostFiringsDuring(std::chrono::seconds(5));
    const std::clock_t before = std::clock();
    application.mostFiringsDuring(std::chrono::seconds(seconds));
    return Json::object({{"percent", 100.0 * double(std::clock() - before) / CLOCKS_PER_SEC / seconds}});
}

/// Each agent of an mngr folder or server, of which there must be `count`.
Json watch(Application &application, const QString &folder, const QString &place, int count, int seconds)
{
    Session session(folder);
    const QUrl url = *parseEndpoint(place);
    for (int number = 0; number < count; ++number) {
        session.workspace.newThread({.url = url,
                                     .protocol = url.isLocalFile() ? "mngr-folder" : "mngr",
                                     .agent = "agent-" + QString::number(number)});
    }
    return costOfIdling(application, session, count, seconds);
}

/// Each has had a turn, and is still running.
Json keepPrograms(Application &application, const QString &folder, int count, int seconds,
                  const QStringList &words)
{
    Session session(folder);
    for (int number = 0; number < count; ++number) {
        ThreadSession *thread =
            session.workspace.newThread({.protocol = commandProtocol(), .command = Command{words, folder}});
        waitUntil([thread] { return !thread->isBusy(); });
        if (const Result<> sent = thread->send({"Hello"}); !sent)
            qFatal("%s", sent.error().message.c_str());
    }
    // The turns end together, since opening a thread closes those that have long been idle.
    QDir(folder).mkdir("go");
    Json cost = costOfIdling(application, session, count, seconds);
    if (std::ranges::count(application.findChildren<QProcess *>(), QProcess::Running, &QProcess::state)
        != count)
        qFatal("Not all of the programs are running.");
    return cost;
}

Json search(const QString &folder)
{
    Workspace workspace(folder);
    Json figures = Json::object();
    const auto word = [](int rank) { return QString::fromStdString(wordOfRank(rank)); };
    const QList<std::pair<const char *, QString>> queries{
        {"an order number", "ORD-20931"},
        {"the commonest word", word(1)},
        {"a rare word", word(40'000)},
        {"three common words", word(90) + ' ' + word(75) + ' ' + word(120)},
        {"a common and a rare word", word(1) + ' ' + word(40'000)},
        {"a word that is nowhere", "xyzzy"},
        {"two letters that are nowhere", "qq"}};
    for (const auto &[name, query] : queries) {
        std::optional<bool> hasHits;
        figures.set(name, millisecondsOf([&, query = query] {
                        workspace.store().search(query, &workspace,
                                                 [&](const auto &hits) { hasHits = !hits->isEmpty(); });
                        waitUntil([&] { return hasHits.has_value(); });
                    }));
        if (*hasHits == QLatin1String(name).endsWith(u"nowhere"))
            qFatal("The search for %s gave the wrong answer.", name);
    }
    return figures;
}

Json idle(Application &application, const QString &folder, int seconds)
{
    Session session(folder);
    session.window.activateWindow();
    session.window.chat().startDemo();
    waitUntil([&] { return !session.window.chat().currentThread()->isBusy(); });
    application.mostFiringsDuring(std::chrono::seconds(3));
    return Json::object({{"mostFirings", application.mostFiringsDuring(std::chrono::seconds(seconds))}});
}

Json run(Application &application, const QString &step, const QString &folder, const QStringList &more)
{
    if (step == "start") {
        Session session(folder, 1);
        const ExitAfterFirstPaint exit(session.window);
        QApplication::exec();
    }
    const std::map<QString, std::function<Json()>> steps{
        {"capture", [&] { return recordCapture(folder, more.value(0)); }},
        {"resend", [&] { return recordResentHistory(folder, more.value(0).toInt()); }},
        {"streams", [&] { return recordManyAtOnce(folder, more.value(0).toInt()); }},
        {"fill", [&] { return fillWithThreads(folder, more.value(0).toInt(), more.value(1).toInt()); }},
        {"open", [&] { return openThread(folder); }},
        {"file", [&] { return openFile(folder, more.value(0)); }},
        {"watch",
         [&] {
             return watch(application, folder, more.value(0), more.value(1).toInt(), more.value(2).toInt());
         }},
        {"programs",
         [&] {
             return keepPrograms(application, folder, more.value(0).toInt(), more.value(1).toInt(),
                                 more.mid(2));
         }},
        {"typing", [&] { return typeWhileStreaming(folder, QUrl(more.value(0))); }},
        {"soak",
         [&] {
             return soak(folder, QUrl(more.value(0)), more.value(1).toInt(), more.value(2).toInt(),
                         more.value(3).toInt());
         }},
        {"huge", [&] { return readHugeText(folder, QUrl(more.value(0))); }},
        {"search", [&] { return search(folder); }},
        {"idle", [&] { return idle(application, folder, more.value(0).toInt()); }}};
    return steps.at(step)();
}

} // namespace
} // namespace sightglass::bench

int main(int argc, char **argv)
{
    using namespace sightglass;
    if (!qEnvironmentVariableIsSet("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    bench::Application application(argc, argv);
    QApplication::setStyle(new Style);
    const QStringList words = QApplication::arguments();
    if (words.size() < 3)
        qFatal("Usage: bench_threads STEP FOLDER [ARGUMENT]...");
    std::cout << bench::run(application, words[1], words[2], words.mid(3)).serialize() << '\n';
}
