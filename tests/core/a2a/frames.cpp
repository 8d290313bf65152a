#include "tests/core/a2a/frames.h"

#include "tests/support/story/story.h"

namespace sightglass::test {
namespace {

QString andAlso(const QString &members)
{
    return members.isEmpty() ? members : ',' + members;
}

QString statusOf(const QString &state, const QString &message)
{
    return "status:{state:'" + state + '\'' + (message.isEmpty() ? "" : ",message:" + message) + '}';
}

} // namespace

QString agentMessage(const QString &id, const QString &parts)
{
    return QString("{messageId:'%1',role:'agent',parts:[%2]}").arg(id, parts);
}

QString statusUpdate(const QString &state, const QString &message)
{
    return "{taskId:'t',contextId:'c'," + statusOf(state, message) + '}';
}

QString progress(const QString &id, const QString &text)
{
    return statusUpdate("working", agentMessage(id, "{text:'" + text + "'}"));
}

QString artifactUpdate(const QString &id, const QString &parts, const QString &members)
{
    return QString("{taskId:'t',contextId:'c',artifact:{artifactId:'%1',parts:[%2]}%3}")
        .arg(id, parts, andAlso(members));
}

QString chunk(const QString &text, const QString &members)
{
    return artifactUpdate("a", "{text:'" + text + "'}", members);
}

QString taskSnapshot(const QString &state, const QString &members, const QString &message)
{
    return "{id:'t',contextId:'c'," + statusOf(state, message) + andAlso(members) + '}';
}

QString holding(const QString &text)
{
    return "artifacts:[{artifactId:'a',parts:[{text:'" + text + "'}]}]";
}

std::string rpcResult(const QString &result)
{
    return jsonText("{jsonrpc:'2.0',id:1," + (result.startsWith("error:") ? result : "result:" + result)
                    + '}');
}

std::string rpcStream(const QStringList &results)
{
    std::string stream;
    for (const QString &result : results)
        stream +=
            result.startsWith('!') ? result.mid(1).toStdString() : "data: " + rpcResult(result) + "\r\n\r\n";
    return stream;
}

std::vector<Entry> a2aJournalOf(QStringList lines)
{
    lines.prepend("> messageId:'u',parts:[{text:'Hi'}]");
    std::vector<Entry> journal;
    int64_t link = 0;
    bool isOpen = false;
    const auto end = [&](Entry::End::How how) {
        if (std::exchange(isOpen, false))
            journal.push_back({.link = link, .content = Entry::End{how}});
    };
    for (const QString &line : std::as_const(lines)) {
        const QString call = line.startsWith('>')
                               ? "method:'message/stream',params:{message:{role:'user'," + line.mid(1) + "}}"
                           : line == "GET"       ? "method:'tasks/get',params:{id:'t'}"
                           : line == "SUBSCRIBE" ? "method:'tasks/resubscribe',params:{id:'t'}"
                                                 : "";
        if (!call.isEmpty()) {
            end(Entry::End::How::Complete);
            isOpen = true;
            journal.push_back(
                {.link = ++link,
                 .content = Entry::Request{"POST", "/", {}, jsonText("{jsonrpc:'2.0'," + call + '}')}});
            journal.push_back(
                {.link = link, .content = Entry::Response{200, {{"content-type", "text/event-stream"}}}});
        } else if (line == "LOST") {
            end(Entry::End::How::Lost);
        } else {
            journal.push_back({.link = link, .content = Entry::Data{rpcStream({line})}});
        }
    }
    end(Entry::End::How::Complete);
    return journal;
}

} // namespace sightglass::test
