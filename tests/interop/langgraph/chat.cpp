#include "tests/interop/langgraph/chat.h"

#include "core/clients/reply.h"
#include "core/clients/routes.h"
#include "core/events/message.h"
#include "core/links/http_link.h"
#include "tests/support/peers/peers.h"

#include <QSignalSpy>
#include <QTemporaryDir>
#include <QTest>

namespace sightglass::test {
namespace {

/// The same line for a message in either shape. A result has no lasting id until its step is over.
QStringList linesOf(const Json &messages)
{
    QStringList lines;
    for (const Json &message : messages.items()) {
        std::string line = message["toolCallId"].string() + message["tool_call_id"].string();
        line = (line.empty() ? message["id"].string() : line) + ' ' + textOf(message["content"]);
        for (const Json &call : message["tool_calls"].items())
            line += ' ' + call["name"].string() + call["args"].serialize();
        for (const Json &call : message["toolCalls"].items())
            line += ' ' + call["function"]["name"].string() + call["function"]["arguments"].string();
        if (!message["role"].is("reasoning"))
            lines << QString::fromStdString(line);
    }
    lines.sort();
    return lines;
}

} // namespace

std::string fetch(const QUrl &server, const std::vector<std::string> &route, const Json &body)
{
    std::optional<std::string> answer;
    HttpLink stream(requestFor(server, route, body), 1);
    collectReply(&stream, &stream, [&](const Reply &reply) { answer = reply.body; });
    stream.start();
    return QTest::qWaitFor([&] { return answer.has_value(); }, patience) ? answer.value_or("") : "";
}

Chat::Chat(const Connection &connection)
    : Conversation(workspace.newThread(connection))
    , m_server(connection.url)
{
}

QString Chat::texts() const
{
    QStringList all;
    for (const Row &row : rowsOf<TextRow>())
        all << QString::fromStdString(row.text.read())
                   + (row.attempt->count > 0
                          ? QString(" (%1/%2)").arg(row.attempt->number).arg(row.attempt->count)
                          : "");
    return all.join(" | ");
}

QString Chat::disagreement() const
{
    const QTemporaryDir folder;
    const QString path = folder.filePath("thread.sightglass");
    QSignalSpy saved(thread(), &ThreadSession::saved);
    thread()->saveRecording(path);
    if (!saved.wait(patience))
        return "not saved";
    const Json ours = runCli({"replay", path, "--json"}).json();
    Json theirs =
        Json::parseOrAbsent(fetch(m_server, {"threads", thread()->summary().threadId, "state"}))["values"];
    const QStringList messages = linesOf(theirs.take("messages"));
    if (messages.isEmpty() || linesOf(ours["messages"]) != messages)
        return linesOf(ours["messages"]).join('\n') + "\nbut the server has\n" + messages.join('\n');
    if (ours["state"] != theirs)
        return QString::fromStdString(ours["state"].serialize() + " but the server has "
                                      + theirs.serialize());
    return QString::fromStdString(problems()) + objectionOfReferenceClient(path);
}

} // namespace sightglass::test
