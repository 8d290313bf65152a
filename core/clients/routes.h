#pragma once

#include "core/json/json.h"
#include "core/links/http_request.h"

namespace sightglass {

/// A request for a route below the server's URL, which may have a path and a query of its own. Each of
/// `segments` is one part of the path, whatever it holds. With a body it is a POST, and otherwise a GET.
HttpRequest requestFor(const QUrl &server, const std::vector<std::string> &segments, const Json &body = {},
                       const QString &query = {});

} // namespace sightglass
