#include "core/protocols/aisdk/recognition.h"

#include "core/protocols/aisdk/chunk.h"

namespace sightglass::aisdk {

std::optional<ThreadMatch> matchThread(const Entry::Request &request, const Json &body)
{
    // An app that keeps the history itself is sent the last message alone.
    const Json &last =
        body["messages"].size() > 0 ? body["messages"].at(body["messages"].size() - 1) : body["message"];
    const bool namesChat = body["id"].isString() || body["trigger"].isString();
    if (request.method == "POST" && namesChat && last["role"].isString() && last["parts"].isArray())
        return ThreadMatch{body["id"].string()};
    return std::nullopt;
}

Evidence weighHeaders(const Headers &headers)
{
    // Version 4 is not read, but its users are told so.
    const bool isAnnounced =
        !headerValue(headers, streamHeader).empty() || !headerValue(headers, version4Header).empty();
    return isAnnounced ? Evidence::Strong : Evidence::None;
}

Evidence weighFrame(std::string_view, const Json &frame)
{
    using enum Chunk::Type;
    const std::optional<Chunk::Type> type = chunkTypeNamed(frame["type"].string());
    // Many a stream has frames with these three names.
    return !type || type == Error || type == File || type == Custom ? Evidence::None : Evidence::Some;
}

} // namespace sightglass::aisdk
