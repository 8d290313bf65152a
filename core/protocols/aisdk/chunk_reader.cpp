#include "core/protocols/aisdk/chunk_reader.h"

#include "core/events/rules.h"
#include "core/json/text.h"
#include "core/protocols/aisdk/recognition.h"
#include "core/transformers/refusal.h"

namespace sightglass::aisdk {

void ChunkReader::begin(const Entry::Response &response)
{
    m_status = response.status;
    const std::string mediaType = mediaTypeOf(headerValue(response.headers, "content-type"));
    m_declaresStream = mediaType == sseMediaType || mediaType == jsonLinesMediaType;
    m_lacksHeader = headerValue(response.headers, streamHeader).empty();
    m_isVersion4 =
        m_lacksHeader && !m_declaresStream && !headerValue(response.headers, version4Header).empty();
}

void ChunkReader::read(std::string_view bytes)
{
    constexpr int statusOk = 200;
    if (m_status == 0)
        m_status = statusOk;
    if (!m_hasChunks)
        m_opening += bytes.substr(0, longestRefusalBody - m_opening.size());
    if (isAccepted())
        m_framer->feed(bytes, [this](const Frame &frame) { takeFrame(frame); });
}

ResponseEnd ChunkReader::end(const Entry::End *end)
{
    m_framer->finish([this](const Frame &frame) { takeFrame(frame); });
    return describeEnd(end);
}

void ChunkReader::takeFrame(const Frame &frame)
{
    if (frame.state == Frame::State::TooLarge)
        return reportFrameTooLarge(m_checker);
    const bool isDone = trimmed(frame.data) == doneMarker;
    Result<Json> json = m_parser.parse(frame.data);
    // The standard decodes an event stream leniently, so one stray byte must not cost its chunk.
    const bool isMisencoded = !json && !isValidUtf8(frame.data);
    if (isMisencoded)
        json = Json::parse(toValidUtf8(frame.data));
    if (!json && !isDone && frame.state == Frame::State::Unfinished) {
        m_cutInFrame = true;
        return;
    }
    // An ordinary reply from something that is no chat route is a refusal, not a faulty stream.
    if (!m_declaresStream && !m_hasChunks && !(json && chunkTypeNamed((*json)["type"].string())))
        return;

    m_hasChunks = true;
    m_checker.problems().enterFrame(frame.data);
    if (isMisencoded && json)
        m_checker.report(sightglass::rules::frameNotUtf8, "A frame has bytes that are not UTF-8.");
    if (isDone)
        m_take({Chunk::Type::Done});
    else if (!json)
        m_checker.report(sightglass::rules::frameInvalid, "A frame cannot be read, because "
                                                              + json.error().message + ": "
                                                              + abbreviated(toValidUtf8(frame.data), 120));
    else if (const std::optional<Chunk> chunk = Chunk::read(std::move(*json), m_checker))
        m_take(*chunk);
    m_checker.problems().leaveFrame();
}

ResponseEnd ChunkReader::describeEnd(const Entry::End *end) const
{
    using How = Entry::End::How;
    if (end && end->how == How::Closed)
        return {ending::stopped,
                "Stopped. "
                    + (end->reason.empty() ? "Sightglass hung up, which ends the run if the route "
                                             "passes its abort signal on."
                                           : end->reason)};
    if (m_status != 0 && !m_hasChunks && (!isAccepted() || (!m_declaresStream && hasBytes()))) {
        ResponseEnd refusal = describeRefusal(m_status, m_opening);
        if (m_isVersion4)
            refusal.message =
                "This route speaks the data stream of AI SDK 4. Sightglass reads versions 5 to 7.";
        return refusal;
    }
    const bool isLost = end && end->how == How::Lost;
    const std::string reason = isLost && !end->reason.empty() ? end->reason : "The connection was lost.";
    if (isLost && m_status == 0)
        return {ending::refused, reason};
    return {ending::truncated,
            isLost         ? "The run was cut short. " + reason
            : m_cutInFrame ? "The stream ended in the middle of a chunk."
                           : "The stream ended with neither a finish chunk nor [DONE].",
            std::string(sightglass::rules::streamTruncated.id), m_hasChunks ? "" : toValidUtf8(m_opening),
            m_cutInFrame};
}

} // namespace sightglass::aisdk
