#pragma once

#include "core/journal/recording.h"
#include "core/links/masking.h"
#include "core/net/message_parser.h"
#include "core/protocols/detection.h"
#include "core/tap/body_decoder.h"

namespace sightglass {

class Tap;

/// Watches one request and its response go by, and has the tap report them as a link if they belong to
/// a conversation. The response is held until the whole request, or else its own start, has told the
/// protocol.
class ExchangeRecorder
{
public:
    static constexpr size_t maxRequestMebibytes = 32;

    /// `request` is as the upstream gets it.
    ExchangeRecorder(Tap &tap, const MessageHead &request);

    // Bodies come as they were sent, but without the framing of chunks.
    void addToRequest(std::string_view bytes);
    void finishRequest();
    void beginResponse(const MessageHead &response);
    void addToResponse(std::string_view bytes);
    /// Only the first end counts.
    void end(Entry::End end);

    /// The method and the path, for a sentence.
    std::string subject() const;

private:
    enum class Stage { ReadingRequest, Unclaimed, Weighing, Claimed, Responding, Over };

    void advance();
    void claim();
    bool weighResponse();
    void reportRequest();
    void reportResponse();
    void reportBody();
    void reportEnd();
    void noteNames(const Frame &frame);
    void report(decltype(Entry::content) content, double at);

    Tap &m_tap;
    Stage m_stage = Stage::ReadingRequest;
    double m_requestedAt;
    double m_respondedAt = 0;
    HttpRequest m_request;
    Json m_body;
    std::optional<BodyDecoder>
        m_decoder; ///< Of the request's body while it may be JSON; then of the response's.

    // What has come and is not reported yet.
    std::optional<Entry::Response> m_response;
    std::string m_responseBytes;
    std::optional<Entry::End> m_end;

    Detector m_detector{Detector::Among::Tappable};
    std::unique_ptr<Framer> m_framer = makeTextFramer();
    size_t m_weighedBytes = 0; ///< Of m_responseBytes.

    ConversationName m_conversation;
    std::unique_ptr<Framer> m_namingFramer; ///< Null unless a response can name its conversation.
    bool m_isNamed = false;
    int64_t m_link = 0;
    Masker m_masker;
};

} // namespace sightglass
