#include "tests/core/langgraph/frames.h"

#include <algorithm>

namespace sightglass::test {
namespace {

std::pair<std::string, std::string> split(const std::string &frame)
{
    const size_t space = frame.find(' ');
    return {frame.substr(0, space), quoted(frame.substr(space + 1))};
}

} // namespace

std::string quoted(std::string json)
{
    std::ranges::replace(json, '\'', '"');
    return json;
}

std::string v3Frames(const std::vector<std::string> &frames, int firstSeq)
{
    std::string bytes;
    for (int seq = firstSeq; const std::string &frame : frames) {
        const auto [name, data] = split(frame);
        QStringList parts = QString::fromStdString(name).split('|');
        const std::string method = parts.first().section('@', 0, 0).toStdString();
        const std::string run = parts.takeFirst().section('@', 1).toStdString();
        Json path = Json::array();
        for (const QString &segment : parts)
            path.append(segment.toStdString());
        const Json parameters = Json::object({{"namespace", path}, {"data", *Json::parse(data)}});
        const Json event = Json::object({{"type", "event"},
                                         {"seq", seq},
                                         {"event_id", run.empty() ? Json() : "synth:" + run + ":lc::any"},
                                         {"method", method},
                                         {"params", parameters}});
        bytes +=
            "event: " + method + "\ndata: " + event.serialize() + "\nid: " + std::to_string(seq++) + "\n\n";
    }
    return bytes;
}

std::string runFrames(const std::vector<std::string> &frames, int firstId)
{
    std::string bytes;
    for (int id = firstId; const std::string &frame : frames) {
        const auto [name, data] = split(frame);
        bytes.append("event: ").append(name).append("\ndata: ").append(data);
        bytes += "\nid: " + std::to_string(id++) + "\n\n";
    }
    return bytes;
}

Journal::Journal()
    : m_replay("langgraph", {.onEvent = [this](const Json &event) { m_events.push_back(event); }})
{
}

Journal &Journal::open(const std::string &method, const std::string &route, const std::string &body)
{
    m_openLink = ++m_lastLink;
    m_replay.push({0, m_openLink, Entry::Request{method, "/threads/t" + route, {}, quoted(body)}});
    m_replay.push({0, m_openLink, Entry::Response{200}});
    return *this;
}

Journal &Journal::stream(const std::string &bytes)
{
    m_replay.push({0, m_openLink, Entry::Data{bytes}});
    return *this;
}

Journal &Journal::end(Entry::End::How how)
{
    m_replay.push({0, m_openLink, Entry::End{how}});
    return *this;
}

Journal &Journal::exchange(const std::string &method, const std::string &route, const std::string &body,
                           const std::string &reply, int status)
{
    m_replay.push({0, ++m_lastLink, Entry::Request{method, "/threads/t" + route, {}, quoted(body)}});
    m_replay.push({0, m_lastLink, Entry::Response{status}});
    m_replay.push({0, m_lastLink, Entry::Data{quoted(reply)}});
    m_replay.push({0, m_lastLink, Entry::End{}});
    return *this;
}

Journal &Journal::startV3(const std::string &messageId, int seq)
{
    if (m_openLink == 0)
        open("POST", "/stream/events");
    return exchange("POST", "/commands",
                    "{'id':1,'method':'run.start','params':{'input':{'messages':[{'type':'human','id':'"
                        + messageId + "','content':'Hi'}]}}}",
                    "{'type':'success','id':1,'result':{'run_id':'r-" + messageId
                        + "'},'meta':{'applied_through_seq':" + std::to_string(seq) + "}}");
}

Journal &Journal::startRunStream()
{
    return open("POST", "/runs/stream", "{'input':{'messages':[{'type':'human','id':'u','content':'Hi'}]}}")
        .stream("event: metadata\ndata: {\"run_id\":\"r\"}\n\n");
}

Json Journal::finish()
{
    m_replay.finish();
    return m_replay.result();
}

QStringList Journal::events(const QStringList &families) const
{
    QStringList found;
    for (const Json &event : m_events) {
        // The debugger's tests are about these, which come with every message.
        if (event["name"].is("sightglass.modelCall"))
            continue;
        QStringList words;
        for (const auto &[key, value] : event.members()) {
            if (key != "role" && key != "subtype")
                words << QString::fromStdString(value.toText());
        }
        if (std::ranges::any_of(families,
                                [&](const QString &family) { return words.first().startsWith(family); }))
            found << words.join(' ').replace('"', '\'');
    }
    return found;
}

QString each(const Json &list, std::string_view key)
{
    QStringList values;
    for (const Json &item : list.items())
        values << QString::fromStdString(item[key].toText());
    return values.join(' ');
}

QStringList chatOf(const Json &result)
{
    QStringList rows;
    for (const Json &turn : result["turns"].items()) {
        for (const Json &row : turn["rows"].items()) {
            if (!row["kind"].is("step"))
                rows << QString::fromStdString(row["kind"].string() + ' ' + row["text"].string()
                                               + row["name"].string() + row["before"].string()
                                               + row["prompt"].string());
        }
    }
    return rows;
}

} // namespace sightglass::test
