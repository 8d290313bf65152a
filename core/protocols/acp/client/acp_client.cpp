#include "core/protocols/acp/client/acp_client.h"

#include "core/clients/messages.h"
#include "core/format_message.h"
#include "core/protocols/acp/client/prompt.h"

#include <algorithm>
#include <utility>

namespace sightglass {
namespace {

namespace method = acp::method;

/// How long an agent gets to end a turn that is cancelled.
constexpr std::chrono::seconds cancelLimit(5);

Json permissionResult(const Json &optionId = {})
{
    const Json outcome =
        Json::object({{"outcome", optionId.exists() ? "selected" : "cancelled"}, {"optionId", optionId}});
    return Json::object({{"outcome", outcome}});
}

} // namespace

AcpClient::AcpClient()
{
    m_cancelTimer.setSingleShot(true);
    connect(&m_cancelTimer, &QTimer::timeout, this, [this] {
        endAgent(
            {.reason = formatMessage(tr("Stopped. The agent had not given way after %1 s, so its program "
                                        "was ended. The next message starts it again."),
                                     cancelLimit.count()),
             .byUser = true});
    });
    connect(&links(), &Links::unblocked, this, &AcpClient::sendHeldReply);
}

Result<> AcpClient::send(const History &history, const UserMessage &message)
{
    const Result<Json> said = userMessageFor(history, message);
    return said ? say(history, *said) : said.error();
}

Result<> AcpClient::reply(const Question &question, const Answer &answer)
{
    const Result<Json> option = payloadFor(question, answer);
    if (!option)
        return option.error();
    const bool isSignIn = m_live.awaiting == Awaiting::SignInChoice && question.id == acp::signInQuestionId;
    const auto permission = m_live.permissions.find(question.id);
    const bool isAsked =
        isSignIn || (permission != m_live.permissions.end() && !permission->second.hasLapsed);
    if (!isAsked || m_live.heldReply)
        return Error{formatMessage(tr("The agent is no longer waiting for that answer."))};
    // A line that is journalled cannot be taken back, so it is not written while the decision is being saved.
    m_live.heldReply = [this, isSignIn, id = question.id, chosen = (*option)["id"]] {
        if (!chosen.exists())
            stop();
        else
            isSignIn ? signIn(chosen) : permit(id, chosen);
    };
    if (!links().isBlocked())
        sendHeldReply();
    return {};
}

Result<> AcpClient::retry(const History &history)
{
    if (history.lastInput["loads"].isTrue())
        return load(history, history.threadId);
    if (history.turns.empty())
        return Error{formatMessage(tr("There is no message to send again."))};
    return say(history, history.turns.back().message);
}

Result<> AcpClient::load(const History &, const std::string &threadId)
{
    m_lostSession.clear();
    aimAt(threadId);
    m_loads = true;
    note(Entry::Intent{Json::object({{"loads", true}, {"threadId", threadId}})});
    advance();
    return {};
}

void AcpClient::wake(const History &history)
{
    if (isBusy() || connection().command == m_failedCommand)
        return;
    aimAt(history.threadId);
    m_shownSettings = history.native;
    if (!m_live.process)
        note(Entry::Intent{Json::object({{"wakes", true}})});
    advance();
}

Result<> AcpClient::choose(const History &history, const std::string &setting, const std::string &choice)
{
    m_choices.emplace_back(setting, choice);
    m_failedCommand.reset();
    if (m_live.awaiting == Awaiting::Prompt || m_live.awaiting == Awaiting::Cancel)
        sendChoices();
    else
        isBusy() ? advance() : wake(history);
    return {};
}

void AcpClient::stop()
{
    if (!isBusy() || m_live.awaiting == Awaiting::Cancel)
        return;
    m_live.heldReply = {};
    if (m_live.awaiting == Awaiting::SignInChoice && isUnattended())
        return giveUp(m_live.signInRefusal);
    if (m_live.awaiting != Awaiting::Prompt) {
        return endAgent({.reason = formatMessage(m_loads ? tr("Stopped before the conversation was read.")
                                                         : tr("Stopped before the agent had the message.")),
                         .byUser = true});
    }
    if (isUnattended() && !m_live.permissions.empty())
        note(Entry::Intent{Json::object({{"pauses", true}})});
    m_live.awaiting = Awaiting::Cancel;
    m_live.process->notify(method::cancel, Json::object({{"sessionId", m_live.sessionId}}));
    cancelPermissions();
    m_cancelTimer.start(cancelLimit);
    updatePatience();
}

void AcpClient::aimAt(const std::string &sessionId)
{
    if (m_live.process && m_live.command != connection().command)
        std::exchange(m_live, {}).process->close();
    m_wantedSession = sessionId == m_lostSession ? std::string() : sessionId;
}

Result<> AcpClient::say(const History &history, const Json &message)
{
    Q_ASSERT(!isBusy());
    aimAt(history.threadId);
    m_shownSettings = history.native;
    m_message = message;
    note(Entry::Intent{Json::object({{"message", message}, {"threadId", m_wantedSession}})});
    advance();
    return {};
}

void AcpClient::advance()
{
    if (!m_live.process)
        return startAgent();
    if (!m_live.process->isReady() || m_live.awaiting != Awaiting::Nothing)
        return updatePatience();
    if (m_loads || m_live.sessionId.empty()
        || (!m_wantedSession.empty() && m_wantedSession != m_live.sessionId)) {
        openSession();
    } else {
        // A mode that was chosen first must hold for the turn.
        sendChoices();
        if (m_message.exists() && m_live.openChoices == 0)
            sendPrompt();
    }
    updatePatience();
}

void AcpClient::startAgent()
{
    m_failedCommand.reset();
    m_live.command = connection().command;
    m_live.process = new acp::AgentProcess(connection(), links());
    connect(m_live.process, &acp::AgentProcess::becameReady, this, &AcpClient::advance);
    connect(m_live.process, &acp::AgentProcess::heard, this, &AcpClient::hear);
    connect(m_live.process, &acp::AgentProcess::failed, this, &AcpClient::endAgent);
    connect(m_live.process, &acp::AgentProcess::ended, this, [this] {
        m_failedCommand = std::exchange(m_live, {}).command;
        finish();
    });
}

void AcpClient::openSession()
{
    const std::string wanted = m_wantedSession;
    const bool canLoad = m_live.process->description()["agentCapabilities"]["loadSession"].isTrue();
    const bool canResume = m_live.process->offersForSessions("resume");
    if (!wanted.empty() && !canLoad && !canResume)
        return loseSession(wanted, {formatMessage(tr("This agent cannot reopen a conversation."))});
    // Only loading replays the history, which is needless where the thread has it.
    const std::string_view how = wanted.empty()                     ? method::newSession
                               : canResume && !(m_loads && canLoad) ? method::resumeSession
                                                                    : method::loadSession;
    m_live.awaiting = Awaiting::Session;
    m_live.process->call(how,
                         Json::object({{"sessionId", Json::unlessEmpty(wanted)},
                                       {"cwd", m_live.command->folder.toStdString()},
                                       {"mcpServers", Json::array()}}),
                         [this, wanted](const acp::Message &response) { takeSession(wanted, response); });
}

void AcpClient::takeSession(const std::string &wanted, const acp::Message &response)
{
    m_live.awaiting = Awaiting::Nothing;
    if (response.needsSignIn()) {
        if (!offerSignIn(response))
            giveUp(m_live.signInRefusal);
        return;
    }
    if (response.hasFailed() && !wanted.empty())
        return loseSession(wanted,
                           acp::refusalOf(tr("The agent could not reopen the conversation."), response));
    if (response.hasFailed())
        return giveUp(acp::refusalOf(tr("The agent could not begin a session."), response));
    m_live.sessionId = wanted.empty() ? response.result["sessionId"].string() : wanted;
    if (m_live.sessionId.empty())
        return giveUp({formatMessage(tr("The agent has begun a session without naming it."))});
    m_live.settings = {};
    m_live.settings.take(response.result);
    // Some agents forget them with their program, and a thread left in a mode that only plans would then
    // edit.
    const auto forgotten = m_live.settings.choicesToRestore(std::exchange(m_shownSettings, {}));
    if (!m_loads)
        m_choices.insert(m_choices.begin(), forgotten.begin(), forgotten.end());
    if (!m_loads || wanted != m_wantedSession)
        return advance();
    sendChoices();
    finish();
}

void AcpClient::loseSession(const std::string &id, Entry::GaveUp why)
{
    m_lostSession = id;
    if (!m_loads)
        why.reason += '\n'
                    + formatMessage(tr("A message sent now begins a new session, in which the agent knows "
                                       "nothing of those above."));
    giveUp(std::move(why));
}

// The transformer asks the question, on the same terms.
bool AcpClient::offerSignIn(const acp::Message &response)
{
    const Json &agent = m_live.process->description();
    m_live.signInRefusal = acp::refusalOf(tr("The agent needs you to sign in."), response);
    const bool canChoose = !acp::signInOptionsOf(agent).empty();
    m_live.signInRefusal.reason += isBusy() || !canChoose
                                     ? acp::signInAdviceOf(agent)
                                     : '\n' + formatMessage(tr("Send a message to choose how."));
    if (!isBusy() || !canChoose)
        return false;
    m_live.awaiting = Awaiting::SignInChoice;
    updatePatience();
    return true;
}

void AcpClient::signIn(const Json &methodId)
{
    m_live.awaiting = Awaiting::SignIn;
    m_live.process->call(
        method::authenticate, Json::object({{"methodId", methodId}}), [this](const acp::Message &response) {
            m_live.awaiting = Awaiting::Nothing;
            response.hasFailed() ? giveUp(acp::refusalOf(tr("Signing in has failed."), response)) : advance();
        });
    updatePatience();
}

void AcpClient::sendChoices()
{
    for (const auto &[setting, choice] : std::exchange(m_choices, {})) {
        acp::Message request = m_live.settings.requestFor(setting, choice);
        request.params.set("sessionId", m_live.sessionId);
        ++m_live.openChoices;
        m_live.process->call(request.method, request.params, [this](const acp::Message &) {
            --m_live.openChoices;
            advance();
        });
    }
}

void AcpClient::sendPrompt()
{
    const Result<Json> prompt =
        acp::promptOf(m_message, m_live.command->folder, m_live.process->description());
    if (!prompt)
        return giveUp({prompt.error().message});
    m_live.awaiting = Awaiting::Prompt;
    m_live.process->call(method::prompt, Json::object({{"sessionId", m_live.sessionId}, {"prompt", *prompt}}),
                         [this](const acp::Message &response) {
                             const bool wasCancelled =
                                 std::exchange(m_live.awaiting, Awaiting::Nothing) == Awaiting::Cancel;
                             cancelPermissions();
                             if (wasCancelled || !response.needsSignIn() || !offerSignIn(response))
                                 finish();
                         });
}

void AcpClient::hear(const acp::Message &message)
{
    if (message.method == method::update) {
        hearUpdate(message.params["update"]);
    } else if (message.method == method::cancelRequest) {
        if (const auto withdrawn = m_live.permissions.extract(acp::questionIdOf(message.params["requestId"])))
            m_live.process->respond(withdrawn.mapped().requestId, permissionResult());
    } else if (message.isRequest()) {
        const std::string &callId = message.params["toolCall"]["toolCallId"].string();
        if (m_live.awaiting != Awaiting::Prompt || acp::permissionOptionsOf(message.params).empty())
            return m_live.process->respond(message.id, permissionResult());
        m_live.permissions.try_emplace(acp::questionIdOf(message.id), Permission{message.id, callId});
        m_live.runningCalls.insert(callId);
    }
    updatePatience();
}

void AcpClient::hearUpdate(const Json &update)
{
    const std::string &callId = update["toolCallId"].string();
    if (callId.empty() || m_live.awaiting != Awaiting::Prompt)
        return;
    if (!acp::endsCall(update)) {
        if (update["sessionUpdate"].is("tool_call"))
            m_live.runningCalls.insert(callId);
        return;
    }
    m_live.runningCalls.erase(callId);
    // The response waits for the end of the turn, since OpenCode would take it for a refusal.
    for (auto &[id, permission] : m_live.permissions)
        permission.hasLapsed |= permission.callId == callId;
}

void AcpClient::permit(const std::string &questionId, const Json &optionId)
{
    if (const auto permission = m_live.permissions.extract(questionId))
        m_live.process->respond(permission.mapped().requestId, permissionResult(optionId));
    updatePatience();
}

void AcpClient::cancelPermissions()
{
    m_live.runningCalls.clear();
    for (const auto &[id, permission] : std::exchange(m_live.permissions, {}))
        m_live.process->respond(permission.requestId, permissionResult());
}

void AcpClient::sendHeldReply()
{
    if (const std::function<void()> reply = std::exchange(m_live.heldReply, {}))
        reply();
}

// A build or a sign-in in the browser can take any time, so they count only where nobody could press Stop.
void AcpClient::updatePatience()
{
    if (!m_live.process)
        return;
    const bool isUsersTurn =
        m_live.awaiting == Awaiting::SignInChoice
        || std::ranges::any_of(m_live.permissions, [](const auto &each) { return !each.second.hasLapsed; });
    const bool isAtLongWork = m_live.awaiting == Awaiting::SignIn || !m_live.runningCalls.empty();
    const bool owesWord =
        isBusy() && m_live.awaiting != Awaiting::Cancel && !isUsersTurn && (!isAtLongWork || isUnattended());
    m_live.process->setPatience(owesWord ? connection().idleTimeout : std::chrono::milliseconds());
}

void AcpClient::giveUp(Entry::GaveUp why)
{
    m_live.awaiting = Awaiting::Nothing;
    m_failedCommand = m_live.command;
    note(std::move(why));
    finish();
}

void AcpClient::endAgent(Entry::GaveUp why)
{
    const Live ended = std::exchange(m_live, {});
    if (!why.byUser)
        m_failedCommand = ended.command;
    note(std::move(why));
    ended.process->close();
    finish();
}

void AcpClient::finish()
{
    const bool wasBusy = isBusy();
    m_cancelTimer.stop();
    m_message = {};
    m_loads = false;
    m_choices.clear();
    updatePatience();
    if (wasBusy)
        emit finished();
}

} // namespace sightglass
