#include "core/transformers/transformer.h"

#include "core/protocols/a2ui/a2ui_transformer.h"
#include "core/protocols/adk/adk_transformer.h"
#include "core/protocols/agui/agui_transformer.h"
#include "core/protocols/langgraph/langgraph_transformer.h"
#include "core/protocols/mngr/mngr_transformer.h"
#include "core/protocols/relay/relay_transformer.h"

#include <algorithm>
#include <array>

namespace sightglass {
namespace {

constexpr std::array readers = {&agUiProtocol,  &langGraphProtocol, &adkProtocol,
                                &relayProtocol, &mngrProtocol,      &a2uiProtocol};

} // namespace

const Protocol *protocolNamed(std::string_view name)
{
    const auto *found = std::ranges::find(readers, name, &Protocol::name);
    return found == readers.end() ? nullptr : *found;
}

const Protocol *protocolClaiming(const Frame &frame)
{
    const auto *found =
        std::ranges::find_if(readers, [&](const Protocol *each) { return each->claims(frame); });
    return found == readers.end() ? nullptr : *found;
}

std::optional<RequestMatch> matchRequest(const Entry::Request &request, const Json &body)
{
    for (const Protocol *protocol : readers) {
        if (auto match = protocol->matchThread ? protocol->matchThread(request, body) : std::nullopt)
            return RequestMatch{protocol, std::move(*match)};
    }
    return std::nullopt;
}

std::optional<RequestMatch> matchRequest(const Entry::Request &request, const Json &body,
                                         const Entry::Response &response)
{
    const std::string type = mediaTypeOf(headerValue(response.headers, "content-type"));
    // What a page only listens to is something else, such as hot reloading.
    if (request.method != "POST" || (type != sseMediaType && type != protobufMediaType))
        return std::nullopt;
    // CopilotKit's runtime wraps the input.
    return RequestMatch{&agUiProtocol,
                        {(body["body"].isObject() ? body["body"] : body)["threadId"].string()}};
}

} // namespace sightglass
