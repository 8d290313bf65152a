#include "tests/support/story/story.h"

#include <QRegularExpression>

namespace sightglass::test {
namespace {

QString textOf(const Json &value)
{
    return QString::fromStdString(value.toText()).replace('"', '`');
}

QString event(const QString &head, const QString &members = {})
{
    return head + (members.isEmpty() ? "" : ',' + members) + ';';
}

QString describeRow(const Json &row)
{
    const Json &kind = row["kind"];
    if (kind.is("text"))
        return (row["standing"].exists() ? textOf(row["standing"]) : "user") + ": " + textOf(row["text"]);
    if (kind.is("tool")) {
        return textOf(row["status"]) + ' ' + textOf(row["name"]) + ' ' + textOf(row["arguments"])
             + (row["result"].exists() ? " = " + textOf(row["result"]) : "");
    }
    QStringList words{textOf(kind)};
    for (const char *key :
         {"status", "title", "name", "prompt", "text", "content", "mimeType", "result", "strings"})
        words << textOf(row[key]);
    words.removeAll(QString());
    return words.join(' ');
}

} // namespace

std::string jsonText(const QString &loose)
{
    static const QRegularExpression bareKey("([{,] *)(\\w+):");
    return QString(loose).replace(bareKey, "\\1'\\2':").replace('\'', '"').replace('`', "\\\"").toStdString();
}

Json json(const QString &loose)
{
    const Result<Json> value = Json::parse(jsonText(loose));
    if (!value)
        qFatal("The test's own JSON is faulty: %s", qPrintable(loose));
    return *value;
}

std::vector<Entry> entriesOf(const Result<Recording> &recording)
{
    std::vector<Entry> entries;
    const auto keep = [&](const Entry &entry) { entries.push_back(entry); };
    if (const Result<> read = recording ? recording->journal->forEach(keep) : recording.error(); !read)
        qFatal("%s", read.error().message.c_str());
    return entries;
}

std::vector<Entry> journalOf(const QString &story)
{
    std::vector<Entry> journal;
    int64_t link = 0;
    bool isOpen = false;
    const auto add = [&](auto content) { journal.push_back({double(1000 + journal.size()), link, content}); };
    const auto end = [&](Entry::End::How how) {
        if (std::exchange(isOpen, false))
            add(Entry::End{how});
    };
    const auto request = [&](const QString &members) {
        end(Entry::End::How::Complete);
        ++link;
        isOpen = true;
        add(Entry::Request{.method = "POST", .url = "/agent", .body = json('{' + members + '}').serialize()});
        add(Entry::Response{200, {{"content-type", "text/event-stream"}}});
    };

    for (const QString &line : story.split(';', Qt::SkipEmptyParts)) {
        const QString word = line.section(' ', 0, 0, QString::SectionSkipEmpty);
        const QString members = line.section(' ', 1, -1, QString::SectionSkipEmpty);
        if (word == u"REQUEST" || !isOpen)
            request(word == u"REQUEST" ? members : QString());
        if (word == u"LOST" || word == u"CLOSED")
            end(word == u"LOST" ? Entry::End::How::Lost : Entry::End::How::Closed);
        else if (line.startsWith('!'))
            add(Entry::Data{jsonText(line.mid(1))});
        else if (word != u"REQUEST")
            add(Entry::Data{
                "data: "
                + json("{type:'" + word + (members.isEmpty() ? "'" : "',") + members + '}').serialize()
                + "\n\n"});
    }
    end(Entry::End::How::Complete);
    return journal;
}

QString started(const QString &runId)
{
    return event("RUN_STARTED threadId:'t',runId:'" + runId + "',protocolVersion:'1.0'");
}

QString finished(const QString &members, const QString &runId)
{
    return event("RUN_FINISHED threadId:'t',runId:'" + runId + '\'', members);
}

QString run(const QString &story, const QString &members)
{
    return started() + story + finished(members);
}

QString opened(const QString &id, const QString &text, const QString &members)
{
    return event("TEXT_MESSAGE_START messageId:'" + id + '\'', members)
         + event("TEXT_MESSAGE_CONTENT messageId:'" + id + "',delta:'" + text + '\'');
}

QString said(const QString &id, const QString &text, const QString &members)
{
    return opened(id, text, members) + event("TEXT_MESSAGE_END messageId:'" + id + '\'');
}

QString thought(const QString &id, const QString &text)
{
    return said(id, text, "role:'reasoning'").replace("TEXT_", "REASONING_");
}

QString called(const QString &id, const QString &arguments, const QString &members)
{
    return event("TOOL_CALL_START toolCallId:'" + id + "',toolCallName:'look'", members)
         + event("TOOL_CALL_ARGS toolCallId:'" + id + "',delta:'" + arguments + '\'')
         + event("TOOL_CALL_END toolCallId:'" + id + '\'');
}

QString returned(const QString &callId, const QString &content)
{
    return QString("TOOL_CALL_RESULT messageId:'%1-result',toolCallId:'%1',content:'%2';")
        .arg(callId, content);
}

QString snapshot(const QString &messages)
{
    return event("MESSAGES_SNAPSHOT messages:[" + messages + ']');
}

Played::Played(const std::vector<Entry> &journal, bool strict, std::string_view protocol)
    : m_replay(protocol,
               {.strict = strict, .onEvent = [this](const Json &each) { m_events.push_back(each); }})
{
    for (const Entry &entry : journal)
        m_replay.push(entry);
    m_replay.finish();
    m_result = m_replay.result();
}

Played::Played(const QString &story, bool strict)
    : Played(journalOf(story), strict)
{
}

QString Played::outcome() const
{
    return textOf(m_result["outcome"]);
}

QString Played::problems() const
{
    return rules(false);
}

QString Played::lints() const
{
    return rules(true);
}

QString Played::rules(bool lints) const
{
    QStringList ids;
    for (const Json &problem : m_result["problems"].items()) {
        if (problem["level"].is("lint") == lints)
            ids << textOf(problem["rule"]);
    }
    ids.removeDuplicates();
    return ids.join(' ');
}

QString Played::messages() const
{
    QStringList all;
    for (const Json &message : m_result["messages"].items()) {
        QString text = textOf(message["role"]) + ' ' + textOf(message["id"]);
        if (message["content"].exists())
            text += ": " + textOf(message["content"]);
        for (const Json &call : message["toolCalls"].items())
            text +=
                " [" + textOf(call["function"]["name"]) + ' ' + textOf(call["function"]["arguments"]) + ']';
        all << text;
    }
    return all.join(" | ");
}

QString Played::rows() const
{
    QStringList all;
    for (const Json &turn : m_result["turns"].items()) {
        for (const Json &row : turn["rows"].items())
            all << describeRow(row);
    }
    return all.join(" | ");
}

} // namespace sightglass::test
