#pragma once

#include "core/clients/connection.h"

// What an ADK server is sent, in the forms that mean the same to the JavaScript and the Python one.
namespace sightglass::adk {

HttpRequest appsRequest(const Connection &connection);
HttpRequest sessionsRequest(const Connection &connection);
HttpRequest sessionRequest(const Connection &connection, const std::string &sessionId);
/// `state` may be absent.
HttpRequest newSessionRequest(const Connection &connection, const Json &state);
/// `intent` has the user's AG-UI `message` or `responses`, and perhaps a `stateDelta`.
HttpRequest runRequest(const Connection &connection, const std::string &sessionId, const Json &intent);

} // namespace sightglass::adk
