#include "tests/support/stand_ins/stand_ins.h"

#include <QDir>
#include <QSaveFile>
#include <QTest>

namespace sightglass::test {
namespace {

std::string describe(const Row &row)
{
    if (const auto *step = row.as<StepRow>()) {
        const bool isPlanned = step->waiting == StepRow::Waiting::ToBegin;
        return '[' + row.text.read()
             + (isPlanned                        ? " planned"
                : row.progress == Progress::Done ? " done"
                                                 : "")
             + ']';
    }
    if (const auto *tool = row.as<ToolRow>())
        return tool->name + (row.progress == Progress::Failed ? " failed" : "")
             + (tool->result ? " = " + tool->result->read() : "");
    if (row.as<PreviewRow>())
        return '~' + row.text.read();
    if (!row.as<TextRow>())
        return (row.as<ErrorRow>()       ? "error: "
                : row.as<ReasoningRow>() ? "thought: "
                                         : "note: ")
             + row.text.read();

    std::string address = row.author.empty() && row.speaker == Speaker::User ? "you" : row.author;
    if (!row.delivery->recipient.empty())
        address += " to " + row.delivery->recipient;
    const std::string stage(nameOf(row.delivery->state));
    return (address.empty() ? "" : address + ": ") + row.text.read()
         + (stage.empty() ? "" : " (" + stage + ')');
}

} // namespace

ScriptedBroker::ScriptedBroker()
{
    const auto agent = [](const char *name) {
        return Json::object({{"name", name}, {"channels", Json::array({"general"})}});
    };
    route("/health", Json::object({{"service", "agent-relay-listen"}}));
    route("/api/spawned", Json::object({{"agents", Json::array({agent("Bo"), agent("Ada")})}}));
    route("/api/send", [this](const QUrlQuery &, const Json &) {
        return Answer{Json::object({{"success", true}, {"event_id", 'e' + std::to_string(++m_sentCount)}})};
    });
    route("/api/events/replay", [this](const QUrlQuery &query, const Json &) {
        const auto since =
            std::min<ptrdiff_t>(query.queryItemValue("sinceSeq").toInt(), std::ssize(m_frames));
        return Answer{Json::object({{"events", Json::array({m_frames.begin() + since, m_frames.end()})},
                                    {"currentSeq", m_frames.size()}})};
    });
}

void ScriptedBroker::announce(Json frame)
{
    frame.set("seq", m_frames.size() + 1);
    m_frames.push_back(frame);
    if (hasSocket())
        sendOnSocket(frame);
}

void ScriptedBroker::announce(std::string_view kind, const std::string &name, const std::string &eventId)
{
    announce(Json::object({{"kind", kind},
                           {"name", name},
                           {"event_id", Json::unlessEmpty(eventId)},
                           {"delivery_id", eventId.empty() ? Json() : Json(eventId + name)}}));
}

void ScriptedBroker::print(const std::string &name, const std::string &text, int lost)
{
    sendOnSocket(Json::object({{"kind", "worker_stream"},
                               {"name", name},
                               {"chunk", text},
                               {"offset", m_offsets[name] += lost + std::ssize(text)}}));
}

ScriptedMngr::ScriptedMngr(std::string agentId)
    : m_agentId(std::move(agentId))
{
    const Json agent = Json::object({{"id", m_agentId}, {"name", "demo"}, {"state", "RUNNING"}});
    route("/api/agents", Json::object({{"agents", Json::array({agent})}}));
    route("/message", Json::object({{"status", "ok"}}));
    route(QString::fromStdString(m_agentId) + "/events", [this](const QUrlQuery &query, const Json &) {
        const auto offset = std::min<ptrdiff_t>(query.queryItemValue("offset").toInt(), std::ssize(m_events));
        const auto end = std::min(offset + query.queryItemValue("limit").toInt(), std::ssize(m_events));
        return Answer{
            Json::object({{"events", Json::array({m_events.begin() + offset, m_events.begin() + end})},
                          {"offset", offset},
                          {"total", m_events.size()}})};
    });
}

Connection ScriptedMngr::connection() const
{
    return {.name = "demo", .url = url(), .protocol = "mngr", .agent = QString::fromStdString(m_agentId)};
}

void ScriptedMngr::add(Json event)
{
    if (hasStream())
        sendOnStream(event);
    m_events.push_back(std::move(event));
}

void ScriptedMngr::addText(std::string_view role, const std::string &text)
{
    const bool isUsers = role == "user";
    add(Json::object({{"type", std::string(role) + "_message"},
                      {"event_id", 't' + std::to_string(++m_textCount)},
                      {isUsers ? "content" : "text", text},
                      {"stop_reason", isUsers ? Json() : "end_turn"}}));
}

void ScriptedMngr::setActivity(std::string_view state)
{
    const Json agent = Json::object({{"id", m_agentId}, {"state", "RUNNING"}, {"activity_state", state}});
    sendOnSocket(Json::object({{"type", "agents_updated"}, {"agents", Json::array({agent})}}));
}

void ScriptedMngr::preview(const std::string &text)
{
    sendOnStream(Json::object({{"type", "assistant_streaming"}, {"last_complete_id", ""}, {"text", text}}));
}

MngrFolder::MngrFolder()
{
    replace("agents/a1/data.json", R"({"id":"a1","name":"demo"})");
    append("agents/a1/claude_session_id_history", "s1 startup\n");
    append(session, {});
}

Connection MngrFolder::connection(const QString &agent) const
{
    return {.name = "demo",
            .url = QUrl::fromLocalFile(m_directory.path()),
            .protocol = "mngr-folder",
            .agent = agent,
            .settings = Json::object({{"previewOnScreen", 10}, {"previewOtherwise", 10}})};
}

void MngrFolder::append(const QString &relative, const std::string &text) const
{
    QDir().mkpath(QFileInfo(path(relative)).path());
    QFile file(path(relative));
    QVERIFY(file.open(QIODevice::Append));
    file.write(text.data(), qint64(text.size()));
}

void MngrFolder::replace(const QString &relative, const std::string &text) const
{
    QDir().mkpath(QFileInfo(path(relative)).path());
    QSaveFile file(path(relative));
    QVERIFY(file.open(QIODevice::WriteOnly));
    file.write(text.data(), qint64(text.size()));
    QVERIFY(file.commit());
}

std::string sessionLine(const std::string &id, std::string_view role, const Json &content,
                        const Json &stopReason)
{
    const Json message = Json::object({{"role", role}, {"content", content}, {"stop_reason", stopReason}});
    return Json::object({{"type", role},
                         {"uuid", id},
                         {"timestamp", "2026-06-17T10:00:02.125Z"},
                         {"message", message}})
               .serialize()
         + '\n';
}

std::string describe(const std::vector<Row> &rows)
{
    std::string all;
    for (const Row &row : rows)
        all.append(all.empty() ? "" : " | ").append(row.step ? "> " : "").append(describe(row));
    return all;
}

} // namespace sightglass::test
