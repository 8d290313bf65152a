#include "core/transformers/observed_stream.h"

#include "core/events/rules.h"
#include "core/json/text.h"
#include "core/transformers/refusal.h"

#include <QByteArrayList>

#include <utility>

namespace sightglass {
namespace {

using How = Entry::End::How;

constexpr int statusSocket = 101;

std::string idOfRun(size_t number)
{
    return number == 0 ? "" : "run-" + std::to_string(number);
}

} // namespace

void ObservedStream::amend(Event &&event)
{
    using namespace extension;
    if (m_checker.problems().rejection())
        return;
    m_hasShown =
        m_hasShown || is<Notice>(event) || is<TerminalOutput>(event) || is<extension::Preview>(event);
    if (m_time > 0)
        event.json.set("timestamp", m_time);
    m_checker.amend(std::move(event));
}

void ObservedStream::send(EventType type, std::vector<Json::Member> members)
{
    beginRun();
    if (m_time > 0)
        members.push_back({"timestamp", m_time});
    m_checker.push(Event::make(type, std::move(members)).json);
}

void ObservedStream::sendText(const std::string &id, std::string_view role, std::string text,
                              std::string_view author)
{
    send(EventType::TextMessageStart,
         {{"messageId", id}, {"role", role}, {"name", Json::unlessEmpty(author)}});
    if (!text.empty()) {
        std::vector<Json::Member> members{{"messageId", id}};
        members.push_back({"delta", std::move(text)});
        send(EventType::TextMessageContent, std::move(members));
    }
    send(EventType::TextMessageEnd, {{"messageId", id}});
}

void ObservedStream::reportUnused(const std::string &message)
{
    m_checker.problems().report(rules::frameUnused, message, message);
}

bool ObservedStream::read(const Frame &frame, const std::function<void(const Json &)> &take)
{
    if (frame.state == Frame::State::TooLarge) {
        reportFrameTooLarge(m_checker);
        return true;
    }
    Result<Json> json = Json::parse(frame.data);
    const bool isMisencoded = !json && !isValidUtf8(frame.data);
    if (isMisencoded)
        json = Json::parse(toValidUtf8(frame.data));
    // The rest of a last line is still being written, or comes again on the next link.
    if (!json && (frame.state == Frame::State::Unfinished || trimmed(frame.data).empty()))
        return trimmed(frame.data).empty();

    m_hasFrames = true;
    m_checker.problems().enterFrame(frame.data);
    if (json && json->isObject()) {
        if (isMisencoded)
            report(rules::frameNotUtf8, "A frame has bytes that are not UTF-8.");
        take(*json);
    } else {
        const std::string cause = json ? "it is not a JSON object" : json.error().message;
        report(rules::frameInvalid,
               "A frame cannot be read, because " + cause + ": " + toValidUtf8(abbreviated(frame.data, 120)));
    }
    m_checker.problems().leaveFrame();
    return true;
}

void ObservedStream::readSaved(const Frame &frame, const std::function<void(const Json &)> &take)
{
    if (!read(frame, take))
        reportUnused("The file ends in the middle of a line.");
}

void ObservedStream::beginRun()
{
    if (std::exchange(m_isRunning, true))
        return;
    const std::optional<size_t> parent = std::exchange(m_parentRun, {});
    // AG-UI has no way to say that a run goes on from none.
    if (parent == 0)
        m_checker.beginResponse(Event::make(EventType::RunRequested, {{"parentRunId", ""}}));
    send(EventType::RunStarted, {{"threadId", m_threadId},
                                 {"runId", idOfRun(++m_runCount)},
                                 {"parentRunId", Json::unlessEmpty(idOfRun(parent.value_or(0)))},
                                 {"protocolVersion", "1.0"}});
}

void ObservedStream::finishRun(const Json &usage, const Json &outcome)
{
    if (m_isRunning)
        send(EventType::RunFinished, {{"threadId", m_threadId},
                                      {"runId", idOfRun(m_runCount)},
                                      {"outcome", outcome},
                                      {"usage", usage}});
    m_isRunning = false;
}

void ObservedStream::failRun(const std::string &message, std::string_view code, const Json &usage)
{
    if (m_isRunning)
        send(EventType::RunError, {{"message", message}, {"code", code}, {"usage", usage}});
    m_isRunning = false;
}

void ObservedStream::refuse(const ResponseEnd &why)
{
    if (m_isRunning)
        return say(extension::Notice{"The message was not sent. " + why.message});
    ++m_runCount;
    m_checker.beginResponse(Event::make(EventType::RunRequested));
    m_checker.endResponse(why);
}

void ObservedStream::connect()
{
    if (m_linkState != LinkState::Lost)
        sayLink(LinkState::Connecting);
}

void ObservedStream::goLive(const std::string &trouble)
{
    m_wasLive = true;
    m_loss.reset();
    sayLink(LinkState::Live, trouble);
}

void ObservedStream::lose(const ResponseEnd &why)
{
    m_loss = why;
    sayLink(LinkState::Lost, why.message);
}

void ObservedStream::endLink(const Entry::End &end, std::string_view completion)
{
    if (end.how == How::Closed && m_linkState != LinkState::Lost)
        sayLink(LinkState::Closed);
    else if (end.how != How::Closed)
        lose({ending::refused, end.reason.empty() ? std::string(completion) : end.reason});
}

void ObservedStream::finish()
{
    m_time = 0;
    if (std::exchange(m_isRunning, false)) {
        if (m_linkState == LinkState::Closed)
            return m_checker.endResponse({ending::stopped, "Stopped watching. The agent was still at work."});
        m_checker.endResponse({ending::truncated,
                               m_loss ? "The agent was still at work. " + m_loss->message
                                      : "The file ends while the agent is still at work.",
                               std::string(rules::streamTruncated.id)});
    } else if (m_loss && !m_wasLive && m_runCount == 0) {
        refuse(*m_loss);
    } else if (m_hasFrames && !m_hasShown && !m_wasLive && m_runCount == 0) {
        reportUnused("No frame holds a message, so there is nothing to show.");
    }
}

void ObservedStream::sayLink(LinkState state, const std::string &reason)
{
    const bool isSameState = std::exchange(m_linkState, state) == state;
    if (std::exchange(m_linkReason, reason) != reason || !isSameState)
        say(extension::LinkChange{state, reason});
}

std::vector<std::string> HeardLink::segments() const
{
    std::vector<std::string> segments;
    for (const QByteArray &each : QByteArray::fromStdString(request.url).split('?').first().split('/'))
        segments.push_back(QByteArray::fromPercentEncoding(each).toStdString());
    return segments;
}

bool HeardLink::hasParameter(std::string_view name) const
{
    const std::string assignment = std::string(name) + '=';
    return request.url.find('?' + assignment) != std::string::npos
        || request.url.find('&' + assignment) != std::string::npos;
}

bool HeardLink::isSocket() const
{
    return status == statusSocket;
}

std::optional<ResponseEnd> HeardLink::failureAt(const Entry::End &end) const
{
    if (isRefused())
        return describeRefusal(status, std::string_view(body).substr(0, longestRefusalBody));
    if (end.how == How::Complete)
        return std::nullopt;
    return ResponseEnd{ending::refused, end.reason.empty() ? "The connection was closed." : end.reason};
}

} // namespace sightglass
