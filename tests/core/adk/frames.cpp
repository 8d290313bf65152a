#include "tests/core/adk/frames.h"

#include "tests/support/story/story.h"

namespace sightglass::test {
namespace {

QString joined(const QString &first, const QString &second)
{
    return second.isEmpty() ? first : first + ',' + second;
}

} // namespace

QString frame(const QString &author, const QString &parts, const QString &members)
{
    return '{' + joined(QString("author:'%1',content:{parts:[%2]}").arg(author, parts), members) + '}';
}

QString partial(const QString &author, const QString &text, const QString &members)
{
    return whole(author, text, joined("partial:true", members));
}

QString whole(const QString &author, const QString &text, const QString &members)
{
    return frame(author, "{text:'" + text + "'}", members);
}

QString answered(const QString &author, const QString &text, const QString &members)
{
    return whole(author, text, joined("finishReason:'STOP'", members));
}

QString call(const QString &author, const QString &id, const QString &members)
{
    return frame(author, "{functionCall:{id:'" + id + "',name:'look',args:{}}}", members);
}

QString result(const QString &author, const QString &id, const QString &response, const QString &members)
{
    return frame(author, QString("{functionResponse:{id:'%1',name:'look',response:%2}}").arg(id, response),
                 members);
}

QString confirmation(const QString &author, const QString &members)
{
    return frame(author,
                 "{functionCall:{id:'b',name:'adk_request_confirmation',args:{"
                 "originalFunctionCall:{id:'a',name:'look',args:{}},toolConfirmation:{"
                     + members + "}}}}",
                 "id:'asked',longRunningToolIds:['b']");
}

QString rewound(const QString &target, const QString &invocation)
{
    return QString("{author:'user',id:'%2',invocationId:'%2',actions:{rewindBeforeInvocationId:'%1'}}")
        .arg(target, invocation);
}

QString session(const QStringList &events, const QString &state)
{
    return QString("{id:'s',appName:'app',userId:'user',state:%1,events:[%2]}").arg(state, events.join(','));
}

std::string streamOf(const QStringList &frames)
{
    std::string stream;
    for (const QString &frame : frames)
        stream += frame.startsWith('!') ? frame.sliced(1).toStdString() : "data: " + jsonText(frame) + "\n\n";
    return stream;
}

std::vector<Entry> adkJournalOf(QStringList lines)
{
    using How = Entry::End::How;
    std::vector<Entry> journal;
    int64_t link = 0;
    bool isOpen = false;
    const auto add = [&](auto content) {
        journal.push_back({double(journal.size() + 1), link, std::move(content)});
    };
    const auto end = [&](How how) {
        if (std::exchange(isOpen, false))
            add(Entry::End{how, how == How::Lost ? "It broke." : ""});
    };
    const auto open = [&](Entry::Request request, const std::string &type) {
        end(How::Complete);
        ++link;
        isOpen = true;
        add(std::move(request));
        add(Entry::Response{200, {{"content-type", type}}});
    };
    if (!lines.first().startsWith("GET "))
        lines.prepend("> {text:'Hi'}");
    for (const QString &line : lines) {
        if (line.startsWith("> ")) {
            open({"POST",
                  "/run_sse",
                  {},
                  jsonText("{sessionId:'s',newMessage:{parts:[" + line.sliced(2) + "]}}")},
                 "text/event-stream");
        } else if (line.startsWith("GET ")) {
            open({"GET", "/apps/app/users/user/sessions/s"}, "application/json");
            add(Entry::Data{jsonText(line.sliced(4))});
        } else if (line == "LOST" || line == "CLOSED") {
            end(line == "LOST" ? How::Lost : How::Closed);
        } else {
            add(Entry::Data{streamOf({line})});
        }
    }
    end(How::Complete);
    return journal;
}

} // namespace sightglass::test
