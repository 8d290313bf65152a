#include "core/net/loopback_server.h"
#include "core/store/database.h"
#include "core/store/store.h"
#include "core/workspace/workspace.h"
#include "tests/bench/threads/bench.h"

#include <QFileInfo>

namespace sightglass::bench {
namespace {

std::string frame(std::vector<Json::Member> members)
{
    return "data: " + Json::object(std::move(members)).serialize() + "\n\n";
}

std::string delta(const Json &input, const std::string &text)
{
    return frame(
        {{"type", "TEXT_MESSAGE_CHUNK"}, {"messageId", "to-" + input["runId"].string()}, {"delta", text}});
}

std::string boundary(const char *type, const Json &input)
{
    return frame({{"type", type}, {"threadId", input["threadId"]}, {"runId", input["runId"]}});
}

/// An agent on loopback that begins each response, and leaves the rest to `answer`.
class Agent : public LoopbackServer
{
public:
    explicit Agent(const std::function<void(HttpExchange *, const Json &input)> &answer)
    {
        connect(this, &LoopbackServer::requestReceived, this, [answer](HttpExchange *exchange) {
            exchange->begin(200, {{"content-type", "text/event-stream"}});
            answer(exchange, Json::parseOrAbsent(*exchange->request().body));
        });
    }

    Connection connection() { return {.name = "bench", .url = *listen()}; }
};

} // namespace

void say(ThreadSession &thread, const std::string &text)
{
    if (const Result<> sent = thread.send({QString::fromStdString(text)}); !sent)
        qFatal("%s", sent.error().message.c_str());
}

Json recordCapture(const QString &folder, const QString &capturePath)
{
    QFile capture(capturePath);
    if (!capture.open(QIODevice::ReadOnly))
        qFatal("The capture cannot be read.");
    Agent agent([&capture](HttpExchange *exchange, const Json &) {
        exchange->write(capture.readAll().toStdString());
        exchange->end();
    });
    Workspace workspace(folder);
    ThreadSession *thread = workspace.newThread(agent.connection());
    say(*thread, "Go");
    waitUntil([thread] { return !thread->isBusy(); });
    return Json::object({{"rows", thread->rows().size()}});
}

Json recordResentHistory(const QString &folder, int turns)
{
    QRandomGenerator random(1);
    size_t wireBytes = 0;
    Agent agent([&](HttpExchange *exchange, const Json &input) {
        std::string response = boundary("RUN_STARTED", input);
        for (int count = 0; count < 80; ++count)
            response += delta(input, prose(random, 1));
        response += boundary("RUN_FINISHED", input);
        wireBytes += exchange->request().body->size() + response.size();
        exchange->write(response);
        exchange->end();
    });
    {
        Workspace workspace(folder);
        ThreadSession *thread = workspace.newThread(agent.connection());
        for (int turn = 0; turn < turns; ++turn) {
            say(*thread, prose(random, 20));
            waitUntil([thread] { return !thread->isBusy(); });
        }
    }
    const QString path = folder + '/' + Store::fileName;
    const QVariant journalBytes = Database(path).value("SELECT sum(pgsize) FROM dbstat WHERE name IN (SELECT "
                                                       "name FROM sqlite_schema WHERE tbl_name = 'journal')");
    if (!journalBytes.isValid())
        qFatal("This SQLite has no dbstat table to measure pages with.");
    return Json::object({{"wireBytes", wireBytes},
                         {"journalBytes", journalBytes.toLongLong()},
                         {"fileBytes", QFileInfo(path).size()}});
}

Json recordManyAtOnce(const QString &folder, int threads)
{
    constexpr int deltas = 2000;
    constexpr int deltasAtATime = 10;
    std::vector<std::pair<HttpExchange *, Json>> responses;
    Agent agent([&](HttpExchange *exchange, const Json &input) {
        exchange->write(boundary("RUN_STARTED", input));
        responses.emplace_back(exchange, input);
    });
    std::string expected;
    size_t dropped = 0;
    const auto check = [&](const ThreadSession *thread) {
        waitUntil([thread] { return !thread->isBusy(); });
        if (thread->rows().back().text != expected)
            dropped +=
                std::max<size_t>(1, deltas + 2 - std::min<size_t>(deltas + 2, thread->summary().eventCount));
    };

    std::optional<Workspace> workspace(folder);
    for (int count = 0; count < threads; ++count)
        say(*workspace->newThread(agent.connection()), "Go");
    waitUntil([&] { return std::cmp_equal(responses.size(), threads); });
    const double elapsed = millisecondsOf([&] {
        for (int number = 1; number <= deltas; ++number) {
            expected += std::to_string(number) + ' ';
            for (const auto &[exchange, input] : responses)
                exchange->write(delta(input, std::to_string(number) + ' '));
            if (number % deltasAtATime == 0)
                waitUntil([&] { return responses.back().first->bytesToWrite() == 0; });
        }
        for (const auto &[exchange, input] : responses) {
            exchange->write(boundary("RUN_FINISHED", input));
            exchange->end();
        }
        std::ranges::for_each(workspace->threads(), check);
    });
    workspace.emplace(folder);
    for (ThreadKey key = 1; key <= threads; ++key)
        check(workspace->openThread(key));
    return Json::object({{"dropped", dropped}, {"events", threads * deltas}, {"ms", elapsed}});
}

Json fillWithThreads(const QString &folder, int threads, int messagesEach)
{
    constexpr qint64 hour = 3'600'000;
    QRandomGenerator random(1);
    Workspace workspace(folder);
    const QString connection =
        workspace.connections().save({.name = "bench", .url = QUrl("http://localhost/")}).id;
    for (int count = 0; count < threads; ++count) {
        const ThreadKey key = workspace.threadIndex().addThread(connection, {});
        workspace.threadIndex().edit(key, [&](ThreadRecord &record) {
            record.title = QString::fromStdString(prose(random, 6));
            record.updatedAt -= (threads - count) * hour;
        });
        RowTail tail;
        for (int index = 0; index < messagesEach; ++index) {
            const bool isUsers = index % 2 == 0;
            tail.rows.push_back({.id = RowId(index) + 1,
                                 .speaker = isUsers ? Speaker::User : Speaker::Assistant,
                                 .text = prose(random, isUsers ? 20 : 80) + "ORD-"
                                       + std::to_string(count * messagesEach + index)});
        }
        workspace.store().saveRows(key, std::move(tail));
    }
    return Json::object({{"messages", threads * messagesEach}});
}

} // namespace sightglass::bench
