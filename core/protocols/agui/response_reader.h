#pragma once

#include "core/events/checker.h"
#include "core/journal/entry.h"
#include "core/journal/framer.h"
#include "core/json/stream_parser.h"

namespace sightglass {

/// Reads the response to one AG-UI request, in SSE or protobuf, and reports how it ended.
class ResponseReader
{
public:
    explicit ResponseReader(Checker &checker)
        : m_checker(checker)
    {
    }

    void begin(const Entry::Response &response);
    void read(std::string_view bytes);
    /// `end` is null if the journal moved on without one.
    void end(const Entry::End *end);
    /// Ends it as cut short even if no response had begun, since the request may well have arrived.
    void abandon(const std::string &reason);

private:
    bool isStream() const;
    void takeFrame(const Frame &frame);
    void takeUnreadable(std::string_view data, const Error &error);
    void takeJson(Json &&frame, int wrappings);
    void unwrap(const std::string &text, int wrappings);
    ResponseEnd describeEnd(const Entry::End *end) const;

    Checker &m_checker;
    std::unique_ptr<Framer> m_framer = makeTextFramer();
    StreamParser m_parser;
    std::optional<int> m_status;
    std::string m_opening; ///< The start of the body, for explaining one that holds no events.
    bool m_isProtobuf = false;
    bool m_declaresStream = true;
    bool m_hasEvents = false;
    bool m_hasSkippedFrames = false; ///< Before the first event.
    bool m_cutInFrame = false;
};

} // namespace sightglass
