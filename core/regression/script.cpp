#include "core/regression/script.h"

#include "core/clients/messages.h"
#include "core/clients/settings.h"
#include "core/events/message.h"
#include "core/format_message.h"
#include "core/json/text.h"
#include "core/reducers/interrupts.h"
#include "core/regression/user_actions.h"

#include <QRegularExpression>

#include <algorithm>
#include <set>

namespace sightglass {
namespace {

/// A masked export has no mark, but each of its words and ids has become one that begins with x.
bool looksMasked(const Script &script, const std::string &threadId)
{
    static const QRegularExpression realWord(R"((?<!\p{L})[^x\P{L}]\p{L}\p{L})");
    QString words = QString::fromStdString(threadId);
    for (const Script::Turn &turn : script.turns)
        words += ' ' + turn.message.text;
    return threadId.find('x') != std::string::npos && words.contains(u"xx") && !words.contains(realWord);
}

class ScriptWriter
{
public:
    explicit ScriptWriter(const UserActions &actions)
        : m_actions(actions)
        , m_history(actions.replay().history())
    {
        const std::vector<Run> &runs = actions.replay().runs();
        for (size_t run = m_history.lastRun.number; run > 0; run = runs[run - 1].parentNumber)
            m_path.insert(run);
    }

    Script write()
    {
        m_script.lastRun = m_history.lastRun.number;
        m_script.hasIntents = m_actions.hasIntents();
        m_script.isNewest = !m_history.isOlderBranch;
        for (const TurnStart &start : m_history.turns) {
            if (start.message["role"].is("user")) {
                m_starts[start.rows.front()] = &start;
                m_spokenRuns.insert(start.run);
            }
        }
        for (const Row &row : m_actions.rows()) {
            const auto *approval = row.as<ApprovalRow>();
            if (approval)
                m_askedCalls.insert(approval->question.interrupt["toolCallId"].string());
            if (approval && approval->verdict)
                m_answeringRuns.insert(runAfter(runOf(row.id)));
        }
        for (const Row &row : m_actions.rows())
            take(row);
        for (const auto &[newestRun, edit] : m_actions.edits())
            take(edit, newestRun);
        return std::move(m_script);
    }

private:
    size_t runAfter(size_t run) const
    {
        const auto next = m_path.upper_bound(run);
        return next == m_path.end() ? 0 : *next;
    }

    void omit(const std::string &what)
    {
        m_script.omissions.push_back(
            formatMessage(QObject::tr("Turn %1 is held again without %2."), m_script.turns.size(), what));
    }

    void take(const Row &row)
    {
        const size_t run = runOf(row.id);
        if (const auto start = m_starts.find(row.id); start != m_starts.end())
            say(*start->second, beginTurn(row, start->second->run));
        else if (!m_spokenRuns.contains(run) && !m_answeringRuns.contains(run)
                 && m_seenRuns.insert(run).second)
            takeRunWithoutWords(row);
        if (m_script.turns.empty())
            return;
        if (const auto *surface = row.as<SurfaceRow>())
            m_surfaces.emplace_back(surface->surfaceId, run);
        else if (const auto *approval = row.as<ApprovalRow>())
            takeQuestion(row, *approval);
        else if (const auto *call = row.as<ToolRow>(); call && row.progress == Progress::Done)
            takeCall(row, *call);
    }

    Script::Turn &beginTurn(const Row &row, size_t run)
    {
        const UserActions::Request request = m_actions.requestOf(run);
        m_runsOfTurns.push_back(run);
        Script::Turn &turn = m_script.turns.emplace_back(
            Script::Turn{.firstRow = row.id, .choices = request.choices, .settings = request.setup.settings});
        turn.settings.set(appInputKey, request.appInput.size() > 0 ? request.appInput : Json());
        if (m_script.agent.empty())
            m_script.agent = request.setup.agent;
        if (!request.setup.unsupported.empty())
            omit(formatMessage(QObject::tr("its request's %1"), inQuotes(request.setup.unsupported)));
        if (request.input["stateUpdate"].exists())
            omit(formatMessage(QObject::tr("the state that was edited for it")));
        for (const std::string &label : request.unsafeChoices)
            omit(formatMessage(QObject::tr("the choice of %1, which switches approvals off"),
                               inQuotes(label)));
        for (const Json &message : request.input["newMessages"].items()) {
            if (message["role"].is("system") || message["role"].is("developer"))
                omit(formatMessage(QObject::tr("its %1 message"), message["role"].string()));
        }
        return turn;
    }

    /// Another client has run a graph with an input alone. A retry or a reload is no turn.
    void takeRunWithoutWords(const Row &row)
    {
        const UserActions::Request request = m_actions.requestOf(runOf(row.id));
        if (extraInputSetting.valueIn(request.setup.settings).size() > 0
            && request.input["newMessages"].isArray() && request.input["newMessages"].size() == 0)
            beginTurn(row, runOf(row.id)).message.input = Json::object();
    }

    void say(const TurnStart &start, Script::Turn &turn)
    {
        const Json &content = start.message["content"];
        const std::string text = textOf(content);
        const Json payload = start.action.exists() ? start.action : Json::parseOrAbsent(text);
        if (const Json &event = a2ui::eventIn(payload); event.exists()) {
            turn.action = {start.action.exists() ? a2ui::Route::ForwardedProps : a2ui::Route::Message,
                           payload, payload, payload["version"].string()};
            turn.surface = surfaceNamed(event["surfaceId"].string(), 0);
            turn.surfaceContent = m_actions.requestOf(start.run).surfaces[turn.surface.id];
            return;
        }
        turn.message.input = start.message["metadata"]["sightglass"]["input"];
        if (!turn.message.input.exists())
            turn.message.text = QString::fromStdString(text);
        for (const Json &part : content.items()) {
            if (!part["type"].is("text"))
                attach(part, turn.message);
        }
    }

    void attach(const Json &part, UserMessage &message)
    {
        // Before AG-UI 1.0 a part had all these members itself.
        const Json &source = part["source"].exists() ? part["source"] : part;
        const Json &base64 = source[source["type"].is("data") ? "value" : "data"];
        const std::string &name = (part["metadata"].exists() ? part["metadata"] : part)["filename"].string();
        if (base64.isString()) {
            message.attachments.append({QString::fromStdString(name),
                                        QString::fromStdString(source["mimeType"].string()),
                                        QByteArray::fromBase64(QByteArray::fromStdString(base64.string()))});
        } else {
            omit(formatMessage(QObject::tr("the attachment %1, of which the recording has only the address"),
                               inQuotes(name)));
        }
    }

    Script::Surface surfaceNamed(const std::string &id, size_t run) const
    {
        const auto found = std::find_if(m_surfaces.rbegin(), m_surfaces.rend(), [&](const auto &each) {
            return each.first == id && (run == 0 || each.second == run);
        });
        return {id, found == m_surfaces.rend() ? SIZE_MAX : size_t(m_surfaces.rend() - found - 1)};
    }

    void takeQuestion(const Row &row, const ApprovalRow &approval)
    {
        const Question &question = approval.question;
        RecordedAnswer recorded{question, m_actions.subjectsAt(row)};
        const size_t answeringRun = question.isWithinRun ? 0 : runAfter(runOf(row.id));
        // The press of a button can be both the answer and the next turn.
        if (approval.verdict && !m_spokenRuns.contains(answeringRun)) {
            const Json payload = payloadOf(row, question, answeringRun);
            recorded.answer = answerBehind(question, *approval.verdict, payload);
            if (isLasting(question, payload) && !question.actions.empty())
                m_isAllowedForGood[question.actions.front().name] = approval.verdict == Answer::Kind::Approve;
        }
        m_script.turns.back().answers.push_back(std::move(recorded));
    }

    /// The row's text does not tell the number 42 from the string.
    Json payloadOf(const Row &row, const Question &question, size_t answeringRun) const
    {
        const std::string text = row.text.read();
        if (question.kind == Question::Kind::ToolResult)
            return text;
        const Json input = m_actions.requestOf(answeringRun).input;
        const Json sent = RequestAnswers(input).to(question).value_or(Json());
        const Json parsed = sent.exists() ? sent : Json::parseOrAbsent(text);
        return parsed.exists() ? parsed : text;
    }

    void takeCall(const Row &row, const ToolRow &call)
    {
        const bool *isAllowed = lookUp(m_isAllowedForGood, call.name);
        if (isAllowed && *isAllowed && !m_askedCalls.contains(call.callId)) {
            m_script.turns.back().answers.push_back({.subjects = {subjectOfCall(row)},
                                                     .answer = Answer{.kind = Answer::Kind::Approve},
                                                     .isImplied = true});
        }
    }

    void take(const Entry::Edit &edit, size_t newestRun)
    {
        const auto after = std::ranges::upper_bound(m_runsOfTurns, newestRun);
        const Script::Surface surface = surfaceNamed(edit.surfaceId, edit.run);
        if (after != m_runsOfTurns.begin() && surface.place != SIZE_MAX)
            m_script.turns[after - m_runsOfTurns.begin() - 1].edits.push_back(
                {surface, edit.path, edit.value});
    }

    const UserActions &m_actions;
    History m_history;
    Script m_script;
    std::set<size_t> m_path;
    std::map<RowId, const TurnStart *> m_starts; ///< By the first row.
    std::set<size_t> m_spokenRuns;
    std::set<size_t> m_answeringRuns;
    std::set<size_t> m_seenRuns;
    std::vector<size_t> m_runsOfTurns;
    std::vector<std::pair<std::string, size_t>> m_surfaces; ///< The id of each, and the run that showed it.
    StringSet m_askedCalls;
    StringMap<bool> m_isAllowedForGood; ///< By tool.
};

} // namespace

Result<Script> scriptOf(const Recording &recording, size_t lastRun)
{
    if (protocolNamed(recording.protocol)->has(Capability::UnaskedRuns))
        return Error{formatMessage(
            QObject::tr("Its agents work on their own, and have no fresh thread to hold it again in."))};
    UserActions actions(recording);
    if (const Result<> read = actions.read(lastRun); !read)
        return read.error();
    Script script = ScriptWriter(actions).write();
    if (script.turns.empty())
        return Error{formatMessage(QObject::tr("It has no message of the user's to send again."))};
    if (looksMasked(script, actions.replay().summary().threadId))
        return Error{
            formatMessage(QObject::tr("Its content is masked, so what was said cannot be sent again."))};
    return script;
}

} // namespace sightglass
