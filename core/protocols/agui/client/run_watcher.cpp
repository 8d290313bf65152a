#include "core/protocols/agui/client/run_watcher.h"

#include "core/events/protobuf.h"
#include "core/json/text.h"

namespace sightglass::agui {
namespace {

bool mayBoundARun(std::string_view frame)
{
    constexpr size_t longestErrorFrame = 16 * 1024;
    // This is the GUI thread, which must not read a huge result through. A type stands near one end.
    constexpr size_t reach = 512 * 1024;
    const auto namesRun = [](std::string_view part) { return part.find("RUN_") != std::string_view::npos; };
    return namesRun(frame.substr(0, reach))
        || (frame.size() > reach && namesRun(frame.substr(frame.size() - reach)))
        || (frame.size() <= longestErrorFrame && frame.find("error") != std::string_view::npos);
}

/// Also from inside a JSON string or another frame, as some frameworks send it.
Json eventIn(std::string text)
{
    for (Json inner = Json::parseOrAbsent(text); inner.isString(); inner = Json::parseOrAbsent(text))
        text = inner.string();
    const size_t start = text.find('{');
    return start == std::string::npos ? Json() : Json::parseOrAbsent(std::string_view(text).substr(start));
}

} // namespace

void RunWatcher::take(const Entry &entry)
{
    if (const auto *response = std::get_if<Entry::Response>(&entry.content)) {
        m_isProtobuf = mediaTypeOf(headerValue(response->headers, "content-type")) == protobufMediaType;
        if (m_isProtobuf)
            m_framer = makeLengthPrefixFramer();
    } else if (const auto *data = std::get_if<Entry::Data>(&entry.content)) {
        m_framer->feed(data->bytes, [this](const Frame &frame) { takeFrame(frame.data); });
    }
}

void RunWatcher::takeFrame(std::string_view data)
{
    Json event;
    if (!m_isProtobuf)
        event = mayBoundARun(data) ? eventIn(toValidUtf8(data)) : Json();
    else if (const Result<Json> decoded = decodeProtobufEvent(data))
        event = *decoded;

    const Json &type = event["type"];
    if (type.is("RUN_STARTED"))
        m_hasEnded = false;
    // A hosting layer reports a failure in a frame of its own.
    else if (type.is("RUN_FINISHED") || type.is("RUN_ERROR") || type.is("error")
             || (!type.exists() && event["error"].hasValue()))
        m_hasEnded = true;
}

} // namespace sightglass::agui
