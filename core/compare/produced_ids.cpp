#include "core/compare/produced_ids.h"

#include "core/events/extension_events.h"
#include "core/events/message.h"
#include "core/json/text.h"
#include "core/replay/event_source.h"
#include "core/replay/replay.h"

#include <QRegularExpression>

#include <list>
#include <map>
#include <set>

namespace sightglass {
namespace {

/// `text` with what `replacement` gives for each UUID with or without its dashes, each of MongoDB's ids, and
/// each name that a model provider gives a message or call. Longer runs of hexadecimal digits are hashes,
/// which depend on content.
template <typename Replacement>
std::string replaceIds(std::string_view text, const Replacement &replacement)
{
    constexpr size_t shortestId = 15;
    static const QRegularExpression pattern(
        R"((?<![[:alnum:]])(?:[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12})"
        R"(|(?=\d*[a-f])(?:[\da-f]{32}|[\da-f]{24}))"
        R"(|(?:call|toolu|tooluse|msg|run|thread|resp|req|chatcmpl|fc|rs)[_-](?=[a-z]*[A-Z\d])[[:alnum:]]{12,})(?![[:alnum:]]))");
    if (text.size() < shortestId)
        return std::string(text);
    // Ids are ASCII, and in Latin-1 a character's position is its byte's.
    const QString letters = QString::fromLatin1(text.data(), qsizetype(text.size()));
    std::string replaced;
    size_t end = 0;
    for (const QRegularExpressionMatch &match : pattern.globalMatch(letters)) {
        replaced += text.substr(end, match.capturedStart() - end);
        replaced += replacement(text.substr(match.capturedStart(), match.capturedLength()));
        end = match.capturedEnd();
    }
    return replaced.append(text.substr(end));
}

std::string withoutIds(std::string_view text)
{
    return replaceIds(text, [](std::string_view) { return "<id>"; });
}

size_t hashWithoutIds(std::string_view text)
{
    return std::hash<std::string>()(withoutIds(text));
}

/// Finds where each id of a side first appears. The agent's own words decide nothing: they may repeat an id,
/// or make one up.
class IdTracer
{
public:
    void take(const Event &event, bool isEarlier)
    {
        ++m_position;
        m_isEarlier = isEarlier;
        switch (event.type) {
        case EventType::RunRequested:
            return takeInput(event.json);
        case EventType::RunStarted:
            return takeInput(event["input"]);
        case EventType::MessagesSnapshot:
            return takeMessages(event["messages"]);
        case EventType::TextMessageStart:
            if (event["role"].is("user"))
                m_userTexts.try_emplace(event.messageId());
            return;
        case EventType::TextMessageContent:
            if (std::string *text = lookUp(m_userTexts, event.messageId()))
                *text += event.delta();
            return;
        case EventType::ToolCallStart:
            return beginCall(event.toolCallId(), event["toolCallName"].string(), {});
        case EventType::ToolCallArgs:
            m_calls[event.toolCallId()].arguments += event.delta();
            return;
        case EventType::ToolCallResult:
            return takeResult(event.json);
        case EventType::StateSnapshot:
            return noteProduced(event["snapshot"], "state");
        case EventType::StateDelta:
            return takePatch(event["delta"], "state");
        case EventType::ActivitySnapshot:
            return noteProduced(event["content"], "activity " + event["activityType"].string());
        case EventType::ActivityDelta:
            return takePatch(event["patch"], "activity " + event["activityType"].string());
        case EventType::StepStarted:
            return noteProduced(event["stepName"], "step");
        case EventType::SubagentStarted:
            return noteProduced(event["name"], "step");
        case EventType::RunError:
        case EventType::RunAborted:
            return noteProduced(event["message"], "error");
        case EventType::RunFinished:
            // A review can hold calls that never become events.
            return noteGiven(event["outcome"].toText(), m_position);
        case EventType::Custom:
            if (extension::is<extension::Waiting>(event) || event.interrupt.exists())
                noteGiven(event["value"].toText(), m_position);
            else if (extension::is<extension::Media>(event) || extension::is<extension::Failure>(event))
                noteProduced(event["value"], event["name"].string());
            return;
        default:
            return;
        }
    }

    SideIds finish()
    {
        for (const auto &[id, call] : m_calls)
            noteGiven(call.arguments, call.position);
        for (const auto &[id, text] : m_userTexts)
            noteGiven(text, 0);
        std::erase_if(m_ids.produced, [&](const SideIds::Produced &each) {
            const size_t *givenAt = lookUp(m_givenAt, each.id);
            return givenAt && *givenAt <= m_producedAt.at(each.id);
        });
        return std::move(m_ids);
    }

private:
    /// Its arguments count from its start, since a state that predicts them may hold them before they end.
    struct Call {
        std::string name;
        std::string arguments;
        size_t position = 0;
    };

    void beginCall(const std::string &id, const std::string &name, const std::string &arguments)
    {
        Call &call = m_calls[id];
        noteGiven(call.arguments, call.position);
        call = {name, arguments, m_position};
    }

    void takeInput(const Json &input)
    {
        takeMessages(input["messages"]);
        takeMessages(input["newMessages"]);
        for (const char *key : {"state", "context", "forwardedProps", "resume", "answer"})
            noteGiven(input[key].toText(), m_position);
    }

    void takeMessages(const Json &messages)
    {
        for (const Json &message : messages.items()) {
            Json &known = m_messages[message["id"].string()];
            if (known == message)
                continue;
            known = message;
            ++m_position;
            const Json &role = message["role"];
            if (role.is("tool"))
                takeResult(message);
            else if (role.is("activity"))
                noteProduced(message["content"], "activity " + message["activityType"].string());
            else if (role.is("user"))
                noteGiven(textOf(message["content"]), 0);
            else if (role.is("system") || role.is("developer"))
                noteGiven(textOf(message["content"]), m_position);
            for (const Json &call : message["toolCalls"].items())
                beginCall(call["id"].string(), call["function"]["name"].string(),
                          call["function"]["arguments"].string());
        }
    }

    void takeResult(const Json &result)
    {
        const Call &call = m_calls[result["toolCallId"].string()];
        const Json data = Json::parseOrAbsent(result["content"].string());
        noteProduced(data.exists() ? data : result["content"], "result " + call.name,
                     hashWithoutIds(call.arguments));
    }

    void takePatch(const Json &patch, const std::string &place)
    {
        for (const Json &operation : patch.items()) {
            const std::string path = place + withoutIds(operation["path"].string());
            const Json &value = operation["value"];
            noteProduced(operation["path"], path, hashWithoutIds(value.toText()));
            noteProduced(value, path);
        }
    }

    void noteGiven(std::string_view text, size_t position)
    {
        replaceIds(text, [&](std::string_view id) {
            size_t &first = m_givenAt.try_emplace(std::string(id), position).first->second;
            first = std::min(first, position);
            m_ids.all.emplace(id);
            return id;
        });
    }

    void noteProduced(const Json &data, const std::string &place, size_t context = 0)
    {
        replaceIds(data.string(), [&](std::string_view id) {
            if (m_producedAt.try_emplace(std::string(id), m_position).second)
                m_ids.produced.push_back(
                    {std::string(id), m_isEarlier ? "earlier " + place : place, context});
            m_ids.all.emplace(id);
            return id;
        });
        for (size_t index = 0; index < data.items().size(); ++index)
            noteProduced(data.at(index), place + '/' + std::to_string(index), context);
        for (const auto &[key, value] : data.members()) {
            const std::string plainKey = withoutIds(key);
            const std::string inner = (place + '/').append(plainKey);
            if (plainKey != key) {
                // Members under ids come in any order, so their values tell them apart.
                const size_t memberContext = context ^ hashWithoutIds(value.toText());
                noteProduced(key, inner, memberContext);
                noteProduced(value, inner, memberContext);
            } else if (key == "args" || key == "arguments") {
                // A state that holds the history may show a call before its events do.
                noteGiven(value.toText(), m_position);
            } else {
                noteProduced(value, inner, context);
            }
        }
    }

    SideIds m_ids;
    StringMap<size_t> m_givenAt;
    StringMap<size_t> m_producedAt;
    StringMap<Call> m_calls;
    StringMap<std::string> m_userTexts;
    StringMap<Json> m_messages;
    size_t m_position =
        0; ///< Of the event or message. What the user says counts as being before all of them.
    bool m_isEarlier = false;
};

} // namespace

Result<SideIds> idsOf(const Replay &replay, size_t firstRun)
{
    const Summary summary = replay.summary();
    std::set<size_t> path;
    for (size_t number = summary.run.number; number > 0; number = replay.runs()[number - 1].parentNumber)
        path.insert(number);
    IdTracer tracer;
    EventSource source(*protocolNamed(summary.protocol), ProblemLog::Mode::Repair,
                       [&](const Event &event, const Run &run) {
                           if (path.contains(run.number))
                               tracer.take(event, run.number < firstRun);
                       });
    if (const Result<> read = source.playAll(*replay.journal()); !read)
        return read.error();
    return tracer.finish();
}

PairedIds::PairedIds(const SideIds &left, const SideIds &right)
{
    // First by context too, so that a call more or another order of calls shifts nothing.
    for (const bool byContext : {true, false}) {
        const auto keyOf = [&](const SideIds::Produced &each) {
            return std::pair<std::string_view, size_t>(each.place, byContext ? each.context : 0);
        };
        std::map<std::pair<std::string_view, size_t>, std::list<std::string>> waiting;
        for (const SideIds::Produced &each : left.produced) {
            if (!right.all.contains(each.id) && !m_pairOf.contains(each.id))
                waiting[keyOf(each)].push_back(each.id);
        }
        for (const SideIds::Produced &each : right.produced) {
            std::list<std::string> &partners = waiting[keyOf(each)];
            if (partners.empty() || left.all.contains(each.id) || m_pairOf.contains(each.id))
                continue;
            m_pairOf[each.id] = m_pairOf[partners.front()] = m_numbers.size();
            m_numbers.push_back(0);
            partners.pop_front();
        }
    }
}

std::string PairedIds::rename(std::string_view text)
{
    if (m_pairOf.empty())
        return std::string(text);
    return replaceIds(text, [this](std::string_view id) {
        const size_t *pair = lookUp(m_pairOf, id);
        if (!pair)
            return std::string(id);
        if (m_numbers[*pair] == 0)
            m_numbers[*pair] = ++m_countMet;
        return "<id " + std::to_string(m_numbers[*pair]) + '>';
    });
}

} // namespace sightglass
