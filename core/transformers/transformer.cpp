#include "core/transformers/transformer.h"

#include "core/transformers/a2ui/a2ui_transformer.h"
#include "core/transformers/adk/adk_transformer.h"
#include "core/transformers/agui/agui_transformer.h"
#include "core/transformers/langgraph/langgraph_transformer.h"
#include "core/transformers/mngr/mngr_transformer.h"
#include "core/transformers/relay/relay_transformer.h"

#include <algorithm>
#include <array>

namespace sightglass {
namespace {

constexpr std::array protocols = {&agUiProtocol,  &langGraphProtocol, &adkProtocol,
                                  &relayProtocol, &mngrProtocol,      &a2uiProtocol};

} // namespace

const Protocol *protocolNamed(std::string_view name)
{
    const auto *found = std::ranges::find(protocols, name, &Protocol::name);
    return found == protocols.end() ? nullptr : *found;
}

const Protocol *protocolClaiming(const Frame &frame)
{
    const auto *found =
        std::ranges::find_if(protocols, [&](const Protocol *each) { return each->claims(frame); });
    return found == protocols.end() ? nullptr : *found;
}

std::optional<Claim> claimOf(const Entry::Request &request, const Json &body)
{
    for (const Protocol *protocol : protocols) {
        if (auto belonging = protocol->belongingOf ? protocol->belongingOf(request, body) : std::nullopt)
            return Claim{protocol, std::move(*belonging)};
    }
    return std::nullopt;
}

std::optional<Claim> claimOf(const Entry::Request &request, const Json &body, const Entry::Response &response)
{
    const std::string type = mediaTypeOf(headerValue(response.headers, "content-type"));
    // What a page only listens to is something else, such as hot reloading.
    if (request.method != "POST" || (type != sseMediaType && type != protobufMediaType))
        return std::nullopt;
    // CopilotKit's runtime wraps the input.
    return Claim{&agUiProtocol, {(body["body"].isObject() ? body["body"] : body)["threadId"].string()}};
}

} // namespace sightglass
