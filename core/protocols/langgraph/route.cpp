#include "core/protocols/langgraph/route.h"

#include <algorithm>

namespace sightglass::langgraph {

Route routeOf(const Entry::Request &request)
{
    using Kind = Route::Kind;
    const std::string_view url = request.url;
    std::string_view path = url.substr(0, url.find('?'));
    if (path.empty())
        return {};

    Route route{Kind::Other};
    constexpr std::string_view threads = "/threads/";
    if (const size_t start = path.rfind(threads); start != std::string_view::npos) {
        path.remove_prefix(start + threads.size());
        route.threadId = path.substr(0, path.find('/'));
        path.remove_prefix(route.threadId.size());
    }
    const bool isGet = request.method == "GET";
    if (path.ends_with("/runs/stream") && !isGet)
        route.kind = Kind::RunStream;
    else if (path.ends_with("/stream") || path == "/stream/events")
        route.kind = Kind::Stream;
    else if (path == "/commands")
        route.kind = Kind::Command;
    else if (path.empty() && isGet)
        route.kind = Kind::Thread;
    else if (path == "/state" && isGet)
        route.kind = Kind::State;
    else if (path == "/history")
        route.kind = Kind::History;
    else if (path.starts_with("/runs") && isGet && std::ranges::count(path, '/') <= 2)
        route.kind = Kind::RunStatus;
    else if (path.ends_with("/cancel"))
        route.kind = url.find("action=rollback") == std::string_view::npos ? Kind::Cancel : Kind::Rollback;
    return route;
}

std::optional<ThreadMatch> matchThread(const Entry::Request &request, const Json &body)
{
    const Route route = routeOf(request);
    const bool isReadOrPost = request.method == "GET" || request.method == "POST";
    if (!isReadOrPost || route.kind == Route::Kind::Other || route.kind == Route::Kind::Thread
        || body["messages"].exists())
        return std::nullopt;
    if (route.threadId.empty())
        return route.kind == Route::Kind::RunStream ? std::optional(ThreadMatch()) : std::nullopt;
    // An app that only shows an old thread has no conversation in it.
    return ThreadMatch{route.threadId, route.isStream() || route.kind == Route::Kind::Command};
}

} // namespace sightglass::langgraph
