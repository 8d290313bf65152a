#include "core/protocols/agui/response_reader.h"

#include "core/events/protobuf.h"
#include "core/json/text.h"
#include "core/protocols/agui/announced_interrupts.h"
#include "core/transformers/refusal.h"

#include <utility>

namespace sightglass {
namespace {

constexpr int statusOk = 200;
constexpr int maxWrappings = 4;

/// Hosting layers report a failure in a frame of their own.
bool isForeignError(const Json &frame, const Json &type)
{
    return type.exists() ? type.is("error") : frame["error"].hasValue();
}

bool holdsFrames(std::string_view text)
{
    return text.starts_with("data:") || text.find("\ndata:") != std::string_view::npos;
}

bool joinsEvents(std::string_view data)
{
    const size_t lineEnd = data.find('\n');
    return lineEnd != std::string_view::npos && Json::parseOrAbsent(data.substr(0, lineEnd)).isObject();
}

/// Whether more bytes might have made an event of it.
bool couldGoOn(std::string_view data)
{
    return data != "[DONE]" && !joinsEvents(data);
}

} // namespace

void ResponseReader::begin(const Entry::Response &response)
{
    m_status = response.status;
    const std::string mediaType = mediaTypeOf(headerValue(response.headers, "content-type"));
    m_isProtobuf = mediaType == protobufMediaType;
    m_declaresStream = m_isProtobuf || mediaType == sseMediaType || mediaType == jsonLinesMediaType;
    if (m_isProtobuf)
        m_framer = makeLengthPrefixFramer();
    if (!m_declaresStream && isStream())
        m_checker.problems().report(rules::contentTypeUnexpected,
                                    "The response has the content type " + inQuotes(mediaType) + ".");
}

void ResponseReader::read(std::string_view bytes)
{
    m_status = m_status.value_or(statusOk);
    if (!m_hasEvents)
        m_opening += bytes.substr(0, longestRefusalBody - m_opening.size());
    if (isStream())
        m_framer->feed(bytes, [this](const Frame &frame) { takeFrame(frame); });
}

void ResponseReader::end(const Entry::End *end)
{
    if (isStream())
        m_framer->finish([this](const Frame &frame) { takeFrame(frame); });
    if (m_framer->sawCarriageReturn())
        m_checker.problems().report(rules::sseLineEnding, "Lines end with a carriage return.");
    m_checker.endResponse(describeEnd(end));
}

void ResponseReader::abandon(const std::string &reason)
{
    m_status = m_status.value_or(statusOk);
    const Entry::End lost{Entry::End::How::Lost, reason};
    end(&lost);
}

bool ResponseReader::isStream() const
{
    const bool isPage = !m_isProtobuf && !m_declaresStream && trimmed(m_opening).starts_with('<');
    return m_status && *m_status / 100 == 2 && !isPage;
}

void ResponseReader::takeFrame(const Frame &frame)
{
    if (frame.state == Frame::State::TooLarge)
        return reportFrameTooLarge(m_checker);

    Result<Json> json = m_isProtobuf ? decodeProtobufEvent(frame.data) : m_parser.parse(frame.data);
    // The standard decodes an event stream leniently, so one stray byte must not cost its event.
    const bool isMisencoded = !json && !m_isProtobuf && !isValidUtf8(frame.data);
    if (isMisencoded)
        json = Json::parse(toValidUtf8(frame.data));
    if (frame.state == Frame::State::Unfinished && (m_isProtobuf || (!json && couldGoOn(frame.data)))) {
        m_cutInFrame = true;
        return;
    }
    // An ordinary JSON reply from something that is not an agent is a refusal, not a faulty stream.
    if (!m_declaresStream && !m_hasEvents && (!json || (!json->isString() && !(*json)["type"].exists()))) {
        m_hasSkippedFrames = true;
        return;
    }

    if (!std::exchange(m_hasEvents, true) && m_hasSkippedFrames)
        m_checker.report(rules::frameUnused, "The response begins with something that is no event: "
                                                 + abbreviated(toValidUtf8(trimmed(m_opening)), 120));
    if (json && !m_isProtobuf && !isMisencoded)
        m_checker.problems().enterFrame(frame.data, *json);
    else
        m_checker.problems().enterFrame(frame.data);
    if (isMisencoded && json)
        m_checker.report(rules::frameNotUtf8, "A frame has bytes that are not UTF-8.");
    if (json)
        takeJson(std::move(*json), 0);
    else
        takeUnreadable(frame.data, json.error());
    m_checker.problems().leaveFrame();
}

void ResponseReader::takeUnreadable(std::string_view data, const Error &error)
{
    if (m_isProtobuf)
        return m_checker.report(rules::frameInvalid,
                                "A frame cannot be read, because " + error.message + ".");
    // A framework that frames whatever it is given has been given frames.
    if (holdsFrames(data) && !m_checker.problems().isStrict()) {
        m_checker.report(rules::frameDoubleEncoded, "A frame holds another frame.");
        return unwrap(toValidUtf8(data), 1);
    }
    const std::string cause = joinsEvents(data) ? "no blank line stands between its events" : error.message;
    m_checker.report(rules::frameInvalid,
                     "A frame cannot be read, because " + cause + ": " + abbreviated(toValidUtf8(data), 120));
}

void ResponseReader::takeJson(Json &&frame, int wrappings)
{
    if (frame.isString() && wrappings < maxWrappings && !m_checker.problems().isStrict()) {
        const std::string_view inner = trimmed(frame.string());
        if (inner.starts_with('{') || inner.starts_with('"') || holdsFrames(inner)) {
            m_checker.report(rules::frameDoubleEncoded, "A frame holds its event inside a JSON string.");
            return unwrap(frame.string(), wrappings + 1);
        }
    }
    const Json &type = frame["type"];
    if (type.is(nameOf(EventType::Custom))) {
        Json interrupt = agui::interruptAnnouncedBy(frame);
        return m_checker.push(std::move(frame), Checker::Source::Agent, std::move(interrupt));
    }
    if (isForeignError(frame, type) && !m_checker.problems().isStrict()) {
        m_checker.report(rules::foreignError, "A failure is reported in a frame that is not RUN_ERROR.");
        frame = Event::make(EventType::RunError, {{"message", errorMessageIn(frame)}}).json;
    }
    m_checker.push(std::move(frame));
}

void ResponseReader::unwrap(const std::string &text, int wrappings)
{
    if (Json whole = Json::parseOrAbsent(text); whole.exists())
        return takeJson(std::move(whole), wrappings);
    const Framer::Handler take = [&](const Frame &frame) {
        const Json json = Json::parseOrAbsent(frame.data);
        takeJson(json.exists() ? Json(json) : Json(frame.data), json.exists() ? wrappings : maxWrappings);
    };
    const auto framer = makeTextFramer();
    framer->feed(text, take);
    framer->finish(take);
}

ResponseEnd ResponseReader::describeEnd(const Entry::End *end) const
{
    using How = Entry::End::How;
    if (end && end->how == How::Closed && !end->reason.empty())
        return {ending::stopped, "Stopped. " + end->reason};
    if (end && end->how == How::Closed)
        return {
            ending::stopped,
            "Stopped. Sightglass hung up; AG-UI has no way to tell the agent, which may still be working."};
    if (m_status && !m_hasEvents && (!isStream() || (!m_declaresStream && !trimmed(m_opening).empty())))
        return describeRefusal(*m_status, m_opening);

    const bool lost = end && end->how == How::Lost;
    const std::string reason = lost && !end->reason.empty() ? end->reason : "The connection was lost.";
    if (lost && !m_status)
        return {ending::refused, reason};

    std::string message = m_checker.hasStarted() ? "The stream ended before the run did."
                                                 : "The stream ended without starting a run.";
    if (lost)
        message = "The run was cut short. " + reason;
    else if (m_cutInFrame)
        message = "The stream ended in the middle of an event.";
    return {ending::truncated, message, std::string(rules::streamTruncated.id),
            m_hasEvents ? "" : toValidUtf8(m_opening), m_cutInFrame};
}

} // namespace sightglass
