#include "core/protocols/aisdk/chat_run.h"

#include "core/events/observed_events.h"
#include "core/protocols/aisdk/interrupts.h"
#include "core/protocols/aisdk/rules.h"

#include <algorithm>

namespace sightglass::aisdk {
namespace {

std::string noticeOf(std::string_view finishReason)
{
    if (finishReason == "length")
        return "The model stopped at its limit of tokens.";
    if (finishReason == "content-filter")
        return "A content filter stopped the model.";
    return finishReason == "interrupted" ? "The model was interrupted." : "";
}

} // namespace

void ChatRun::take(const Chunk &chunk)
{
    start();
    m_stream->take(chunk);
    switch (chunk.type) {
    case Chunk::Type::Start:
    case Chunk::Type::StartStep:
        return m_finishReason.reset();
    case Chunk::Type::Finish:
        m_finishReason = chunk["finishReason"].string();
        return;
    case Chunk::Type::Abort:
        m_abortReason = chunk["reason"].string();
        return;
    case Chunk::Type::Error:
        return takeError(chunk["errorText"].string());
    case Chunk::Type::Done:
        return conclude();
    default:
        return;
    }
}

void ChatRun::end(const ResponseEnd &why)
{
    if (!m_stream) {
        m_exchange.hasFailed = true;
        // The answers have not been taken, so their questions stand.
        if (m_exchange.continued().exists() && m_exchange.parent)
            m_exchange.messages = m_exchange.parent->messages;
    } else if (!m_isOver && (m_error || m_abortReason || (m_finishReason && !why.cutInFrame))) {
        if (why.how == ending::truncated)
            m_output.checker().report(rules::doneMissing, "The stream ended without [DONE].");
        conclude();
    } else if (!m_isOver && why.how == ending::stopped) {
        m_stream->close(Closing::BrokenOff);
        keep(m_stream->message());
    } else if (!m_isOver) {
        breakOff();
    }
    m_output.checker().endResponse(why);
}

void ChatRun::start()
{
    if (std::exchange(m_exchange.hasStarted, true))
        return;
    const Json input = Json::object(
        {{"threadId", m_exchange.chatId}, {"runId", m_exchange.runId}, {"messages", m_exchange.news}});
    m_output.send(EventType::RunStarted, {{"threadId", m_exchange.chatId},
                                          {"runId", m_exchange.runId},
                                          {"protocolVersion", "1.0"},
                                          {"input", m_exchange.news.size() > 0 ? input : Json()}});
    Json message = m_exchange.continued();
    if (!message.exists()) {
        // A route that stores messages needs an id that no other chat has.
        const std::string id = m_exchange.chatId + '-' + m_exchange.runId;
        message = Json::object({{"id", id}, {"role", "assistant"}});
    }
    m_stream.emplace(m_output, m_exchange.runId, m_exchange.messageKey, std::move(message));
}

void ChatRun::takeError(const std::string &message)
{
    if (!m_error)
        m_error = message;
    else if (m_error != message)
        m_output.say(extension::Failure{message});
}

void ChatRun::conclude()
{
    m_isOver = true;
    if (m_error || m_finishReason == "error") {
        breakOff();
        return m_output.send(EventType::RunError,
                             {{"message", m_error.value_or("")}, {"usage", m_stream->takeUsage()}});
    }
    m_stream->close(m_abortReason ? Closing::BrokenOff : Closing::Finished);
    keep(m_stream->message());
    if (const std::string notice = m_abortReason.value_or(noticeOf(m_finishReason.value_or("")));
        !notice.empty())
        m_output.say(extension::Notice{notice});

    Json outcome;
    if (m_abortReason)
        outcome = Json::object({{"type", "cancelled"}});
    else if (const Json waiting = interruptsIn(m_exchange.answer(), Asking::ApprovalsAndResults);
             waiting.size() > 0)
        outcome = Json::object({{"type", "interrupt"}, {"interrupts", waiting}});
    m_output.send(EventType::RunFinished, {{"threadId", m_exchange.chatId},
                                           {"runId", m_exchange.runId},
                                           {"outcome", outcome},
                                           {"usage", m_stream->takeUsage()}});
}

/// An approved call that has had its outcome must not be asked about again, or it would run twice.
void ChatRun::breakOff()
{
    m_exchange.hasFailed = true;
    m_stream->close(Closing::BrokenOff);
    const Json &asked = m_exchange.parent ? m_exchange.parent->answer() : Json();
    keep(withApprovalsReopened(m_stream->message(), asked));
    const Json waiting = interruptsIn(m_exchange.answer(), Asking::Approvals);
    if (waiting.size() > 0 || interruptsIn(asked, Asking::ApprovalsAndResults).size() > 0)
        m_output.say(extension::Waiting{waiting});
}

void ChatRun::keep(const Json &message)
{
    std::vector<Json> &messages = m_exchange.messages.editItems();
    if (m_exchange.answer().exists())
        messages.pop_back();
    // Routes refuse a message without parts.
    const auto saysSomething = [](const Json &part) { return !part["type"].is("step-start"); };
    if (std::ranges::any_of(message["parts"].items(), saysSomething))
        messages.push_back(message);
}

} // namespace sightglass::aisdk
