#include "core/protocols/acp/dialogue.h"

#include "core/events/message.h"
#include "core/events/schema_repair.h"
#include "core/json/text.h"
#include "core/protocols/acp/content.h"
#include "core/protocols/acp/rules.h"

#include <utility>

namespace sightglass::acp {
namespace {

bool reopensSession(std::string_view name)
{
    return name == method::loadSession || name == method::resumeSession;
}

bool opensSession(std::string_view name)
{
    return name == method::newSession || reopensSession(name);
}

bool changesSetting(std::string_view name)
{
    return name == method::setMode || name == method::setModel || name == method::setOption;
}

bool isOffered(std::string_view name, const Json &capabilities)
{
    if (name.starts_with("fs/"))
        return capabilities["fs"][name == "fs/read_text_file" ? "readTextFile" : "writeTextFile"].isTrue();
    if (name.starts_with("terminal/"))
        return capabilities["terminal"].isTrue();
    return !name.starts_with("elicitation/") || capabilities["elicitation"].hasValue();
}

/// AG-UI counts cached tokens as input and thoughts as output. Some agents count them apart.
Json usageOf(const Json &result, const std::string &chosenModel)
{
    const Json &usage = result["usage"];
    const auto count = [&](std::string_view key) {
        return std::max<int64_t>(usage[key].toInteger().value_or(0), 0);
    };
    int64_t input = count("inputTokens");
    int64_t output = count("outputTokens");
    const int64_t cached = count("cachedReadTokens") + count("cachedWriteTokens");
    const bool countsApart = input + cached + output + count("thoughtTokens") == count("totalTokens");
    if (countsApart || cached > input)
        input += cached;
    if (countsApart || count("thoughtTokens") > output)
        output += count("thoughtTokens");
    if (input + output == 0)
        return {};
    // Gemini CLI may be left to choose, and then says which model it took.
    const Json &used = result["_meta"]["quota"]["model_usage"];
    const std::string model = used.size() == 0 ? chosenModel
                            : used.size() == 1 ? used.at(0)["model"].string()
                                               : "";
    const auto part = [&](std::string_view key) { return usage[key].toInteger() >= 0 ? usage[key] : Json(); };
    return Json::array({Json::object({{"model", Json::unlessEmpty(model)},
                                      {"inputTokens", input},
                                      {"outputTokens", output},
                                      {"reasoningTokens", part("thoughtTokens")},
                                      {"cachedInputTokens", part("cachedReadTokens")},
                                      {"cacheWriteInputTokens", part("cachedWriteTokens")}})});
}

std::string_view noticeOfStop(const Json &reason)
{
    if (reason.is("max_tokens"))
        return "The answer stops here, because the model has reached its limit of tokens.";
    if (reason.is("max_turn_requests"))
        return "The turn stops here, because the agent has reached its limit of requests to the model.";
    return reason.is("refusal") ? "The agent has refused to go on, and will not remember this turn." : "";
}

} // namespace

Dialogue::Dialogue(Checker &checker)
    : m_turns(checker)
{
}

void Dialogue::takeIntent(const Json &intent)
{
    m_isOurs = true;
    if (intent["pauses"].isTrue())
        m_turn.unanswered = m_questions.takeAsInterrupts();
    const bool loads = intent["loads"].isTrue();
    if (!loads && !intent["message"].exists())
        return;
    abortTurn({ending::unfinished, "Another turn began before this one had ended."});
    m_calls.settle();
    m_turn.intent = loads ? Intent::Load : Intent::Prompt;
    const Json messages = loads ? Json() : wellFormedMessages(Json::array({intent["message"]}));
    m_turns.request(intent["threadId"].string(), messages.at(0), loads);
}

void Dialogue::take(Said said)
{
    const std::string id = said.sessionId();
    const Message &request = said.message.isResponse() ? said.request : said.message;
    if (!id.empty() && (opensSession(request.method) || request.method == method::prompt))
        m_folders.try_emplace(id, request.params["cwd"].string());
    if (!m_isOurs && isOccupied() && id != m_sessionId && m_folders.contains(id)) {
        if (!m_deferred.contains(id))
            m_deferredSessions.push_back(id);
        return m_deferred[id].push_back(std::move(said));
    }
    dispatch(said);
    takeDeferred();
}

void Dialogue::giveUp(const ResponseEnd &why)
{
    m_isLoading = false;
    if (m_turns.isOpen())
        abortTurn(why);
    else if (why.how != ending::stopped)
        m_turns.notice(why.message);
}

void Dialogue::end(const ResponseEnd &why, bool isFailure)
{
    showUsersChunks();
    if (isFailure && !m_isOurs && !m_turns.hasAny())
        m_turns.request(m_sessionId, {});
    if (isFailure || m_turns.isOpen())
        giveUp(why);
    for (m_isLoading = false; !m_deferredSessions.empty(); m_isLoading = false) {
        takeDeferred();
        showUsersChunks();
        abortTurn(why);
    }
    m_replaying = Replaying::No;
    m_calls.settle();
    m_turns.endText();
}

void Dialogue::takeDeferred()
{
    while (!isOccupied() && !m_deferredSessions.empty()) {
        const auto waiting = m_deferred.extract(m_deferredSessions.front());
        m_deferredSessions.pop_front();
        for (const Said &said : waiting.mapped())
            dispatch(said);
    }
}

void Dialogue::dispatch(const Said &said)
{
    const Message &message = said.message;
    if (message.method == method::cancelRequest && said.by == Side::Agent)
        m_questions.settle(questionIdOf(message.params["requestId"]));
    else if (!message.isResponse())
        said.by == Side::Client ? takeFromClient(message) : takeFromAgent(message);
    else if (said.by == Side::Agent)
        message.hasFailed() ? takeFailure(said) : takeResponse(said);
    else if (said.request.method == method::requestPermission)
        m_questions.settle(questionIdOf(message.id), message.result["outcome"]["optionId"]);
}

void Dialogue::takeFromClient(const Message &message)
{
    if (message.method == method::initialize)
        m_clientCapabilities = message.params["clientCapabilities"];
    else if (message.method == method::authenticate)
        m_questions.settle(std::string(signInQuestionId), message.params["methodId"]);
    else if (reopensSession(message.method))
        beginLoad(message);
    else if (message.method == method::prompt)
        beginPrompt(message);
    else if (message.method == method::cancel)
        m_turn.isCancelled = m_turn.promptId.exists();
}

void Dialogue::takeFromAgent(const Message &message)
{
    if (message.method == method::update)
        return takeUpdate(message.params);
    if (!message.isRequest())
        return;
    if (message.method == method::requestPermission) {
        if (!m_hasSeenPrompt && !m_isOurs)
            startTurn();
        const bool isInTurn = m_turn.promptId.exists() || (m_turns.hasStarted() && !m_isOurs);
        if (m_turns.hasAny())
            m_questions.askPermission(message, isInTurn && !m_turn.isCancelled);
        if (!isInTurn)
            m_turns.notice("The agent asked for permission while no turn was running.");
    } else if (m_clientCapabilities.exists() && !isOffered(message.method, m_clientCapabilities)) {
        m_turns.problems().report(rules::capabilityUndeclared,
                                  "The agent calls " + inQuotes(message.method)
                                      + ", which the client has not offered.",
                                  message.method);
    }
}

void Dialogue::takeResponse(const Said &said)
{
    const std::string &name = said.request.method;
    const Json &result = said.message.result;
    if (name == method::prompt)
        return endPrompt(said.message);
    if (name == method::initialize) {
        m_agent = result;
        const Json &takes = result["agentCapabilities"]["promptCapabilities"];
        const Json &sessions = result["agentCapabilities"]["sessionCapabilities"];
        return m_turns.output().say(extension::Accepts{takes["image"].isTrue(), takes["audio"].isTrue(),
                                                       takes["embeddedContext"].isTrue(),
                                                       sessions["list"].isObject()});
    }
    if (opensSession(name)) {
        enterSession(said.sessionId());
        m_settings = {};
    } else if (changesSetting(name)) {
        m_settings.noteChosen(said.request);
    } else {
        return;
    }
    m_settings.take(result);
    m_turns.output().say(m_settings.toEvent());
    if (reopensSession(name))
        endLoad(said.request);
}

void Dialogue::takeFailure(const Said &said)
{
    const std::string &name = said.request.method;
    const Message &response = said.message;
    const bool isOfPrompt = name == method::prompt;
    if (reopensSession(name)) {
        showUsersChunks();
        m_isLoading = false;
        m_replaying = Replaying::No;
    }
    if (response.needsSignIn() && (isOfPrompt || opensSession(name)) && m_turn.intent != Intent::None
        && !m_turn.isCancelled && !signInOptionsOf(m_agent).empty()) {
        m_turn.promptId = {};
        m_questions.lapseWithTurn(Closing::BrokenOff);
        m_questions.askSignIn(response.error, m_agent);
    } else if (isOfPrompt) {
        endPrompt(response);
    } else if (changesSetting(name)) {
        m_turns.notice("The agent has not changed the setting. " + reasonOf(response.error));
        m_turns.output().say(m_settings.toEvent());
    } else if (!m_isOurs
               && (opensSession(name) || name == method::initialize || name == method::authenticate)) {
        if (m_turn.promptId.exists())
            return m_turns.notice("The agent has refused " + name + ". " + reasonOf(response.error));
        startTurn();
        endPrompt(response);
    }
}

void Dialogue::takeUpdate(const Json &params)
{
    const Json &update = params["update"];
    const std::string &id = params["sessionId"].string();
    if (m_updates.takeModeNote(update))
        return;
    if (!isSpeechOrWork(update))
        return m_updates.take(update);
    if (m_replaying == Replaying::Hidden)
        return;
    if (!isOccupied() && !m_isOurs)
        enterSession(id);
    else if (id != m_sessionId)
        m_turns.problems().report(rules::sessionUnknown, "An update names the session " + inQuotes(id)
                                                             + ", and " + inQuotes(m_sessionId)
                                                             + " is open.");

    // A log without prompts tells its turns as a replay does.
    const bool isHistory = m_replaying == Replaying::Shown || (!m_isOurs && !m_hasSeenPrompt);
    const bool isUsers = update["sessionUpdate"].is("user_message_chunk");
    if (isHistory && isUsers)
        return takeUsersChunk(update);
    if (isHistory) {
        showUsersChunks();
        startTurn();
    } else if (!m_turns.hasStarted()) {
        m_turns.problems().report(rules::updateOutsideTurn, inQuotes(update["sessionUpdate"].string())
                                                                + " came while no turn was running.");
    }
    const std::optional<std::string> text = textIn(update["content"]);
    if (isUsers && m_turn.promptId.exists() && (!text || m_turn.promptText.find(*text) != std::string::npos))
        return;
    if (m_turns.hasAny())
        m_updates.take(update);
    else if (text)
        m_turns.notice(*text);
}

void Dialogue::takeUsersChunk(const Json &update)
{
    if (update["messageId"].string() != m_usersChunks.agentsId)
        showUsersChunks();
    m_usersChunks.agentsId = update["messageId"].string();
    Json block = update["content"];
    if (block["text"].isString()) {
        std::string_view text = update["content"]["text"].string();
        for (std::string_view note; !(note = takeAgentsNote(text)).empty();)
            m_usersChunks.notes.push_back(abbreviated(note, longestTitle));
        block = text.empty() ? Json() : Json::object({{"text", text}});
    }
    if (block.exists())
        m_usersChunks.blocks.push_back(std::move(block));
}

void Dialogue::showUsersChunks()
{
    const UsersChunks chunks = std::exchange(m_usersChunks, {});
    if (!chunks.blocks.empty()) {
        if (m_turns.hasStarted()) {
            const Intent intent = m_turn.intent;
            finishTurn();
            m_turn.intent = intent;
        }
        startTurn(m_turns.userMessageOf(contentOf(chunks.blocks)));
    }
    for (const std::string &note : chunks.notes) {
        m_turns.endText();
        m_turns.notice("The agent's own note: " + note);
    }
}

void Dialogue::enterSession(const std::string &id)
{
    m_sessionId = id;
    const std::string *folder = lookUp(m_folders, id);
    m_calls.setFolder(folder ? *folder : "");
}

void Dialogue::beginPrompt(const Message &request)
{
    const Json content = contentOf(request.params["prompt"].items());
    showUsersChunks();
    const bool isIntended = m_turn.intent == Intent::Prompt && !m_turn.promptId.exists();
    if (!isIntended)
        abortTurn({ending::unfinished, "Another prompt was sent before this turn had ended."});
    m_hasSeenPrompt = true;
    m_isLoading = false;
    m_replaying = Replaying::No;
    enterSession(request.params["sessionId"].string());
    startTurn(isIntended ? Json() : m_turns.userMessageOf(content));
    m_turn.promptId = request.id;
    m_turn.promptText = textOf(content);
}

void Dialogue::endPrompt(const Message &response)
{
    if (!m_hasSeenPrompt && !m_isOurs) {
        showUsersChunks();
        startTurn();
    }
    if (!m_turns.hasStarted() || (m_turn.promptId.exists() && m_turn.promptId != response.id))
        return;
    const Json &reason = response.result["stopReason"];
    const Json usage = usageOf(response.result, m_settings.model());
    if (m_turn.isCancelled && !reason.is("cancelled"))
        m_turns.problems().report(
            rules::cancelUnconfirmed,
            "A turn that was cancelled does not end with the stopReason \"cancelled\".");
    if (m_turn.unanswered.exists())
        return finishTurn(Json::object({{"type", "interrupt"}, {"interrupts", m_turn.unanswered}}), usage);
    if (m_turn.isCancelled || reason.is("cancelled"))
        return finishTurn(Json::object({{"type", "cancelled"}}), usage);
    if (response.hasFailed()) {
        const std::string advice = response.needsSignIn() ? signInAdviceOf(m_agent) : "";
        settleTurn(Closing::BrokenOff);
        return m_turns.fail(reasonOf(response.error) + advice, std::string(response.error["code"].digits()));
    }
    if (!reason.isString())
        m_turns.problems().report(rules::rpcParamsInvalid, "The result of a prompt has no stopReason.",
                                  method::prompt);
    if (const std::string_view notice = noticeOfStop(reason); !notice.empty())
        m_turns.notice(std::string(notice));
    finishTurn({}, usage);
}

// The replay of a session that is on the screen already stays hidden until the next prompt, since older
// agents send it after their response.
void Dialogue::beginLoad(const Message &request)
{
    if (m_turn.intent == Intent::None)
        abortTurn({ending::unfinished, "The session was loaded before this turn had ended."});
    enterSession(request.params["sessionId"].string());
    m_isLoading = true;
    const bool isKnown = m_shownSessions.contains(m_sessionId) || m_turn.intent == Intent::Prompt;
    m_replaying = isKnown ? Replaying::Hidden : Replaying::Shown;
}

void Dialogue::endLoad(const Message &request)
{
    showUsersChunks();
    m_isLoading = false;
    const bool wasShown = m_replaying == Replaying::Shown;
    m_replaying = wasShown ? Replaying::No : m_replaying;
    if (m_turn.intent == Intent::Load && !m_turns.hasStarted()) {
        const bool isNew = !m_shownSessions.contains(m_sessionId);
        startTurn();
        if (isNew)
            m_turns.notice(request.method == method::loadSession
                               ? "The agent has opened this conversation, and has nothing of it to show."
                               : "The agent remembers this conversation, but cannot show it.");
    }
    if (m_turns.hasStarted() && (wasShown || m_turn.intent == Intent::Load))
        finishTurn();
}

void Dialogue::startTurn(const Json &message)
{
    if (m_turns.hasStarted())
        return;
    m_calls.settle();
    m_shownSessions.insert(m_sessionId);
    m_turns.start(m_sessionId, message);
}

void Dialogue::settleTurn(Closing closing)
{
    m_calls.settle();
    m_questions.lapseWithTurn(closing);
    m_turn = {};
}

void Dialogue::finishTurn(const Json &outcome, const Json &usage)
{
    settleTurn(outcome.exists() ? Closing::BrokenOff : Closing::Finished);
    m_turns.finish(outcome, usage);
}

void Dialogue::abortTurn(const ResponseEnd &why)
{
    if (!m_turns.isOpen())
        return;
    if (m_turn.unanswered.exists() && m_turns.hasStarted())
        return finishTurn(Json::object({{"type", "interrupt"}, {"interrupts", m_turn.unanswered}}));
    ResponseEnd end = why;
    if (m_turn.isCancelled)
        end.how = ending::stopped;
    settleTurn(Closing::BrokenOff);
    m_turns.abort(std::move(end));
}

} // namespace sightglass::acp
