#pragma once

#include "core/net/http_request.h"

// A journal is saved and passed around, so credentials are removed before anything enters it.
namespace sightglass {

inline constexpr std::string_view maskedValue = "***";

/// `url` without its user name and password, and without query values that look like secrets.
std::string maskedUrl(const QUrl &url);

/// Any header can be a credential, so only the values of a few harmless ones are kept.
Entry::Request maskedRequest(const HttpRequest &request);

Entry::Response maskedResponse(Entry::Response response);

} // namespace sightglass
