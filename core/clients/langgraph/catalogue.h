#pragma once

#include "core/clients/directory.h"
#include "core/clients/reply.h"

// What a LangGraph server tells of itself: the requests, and how to read their replies.
namespace sightglass::langgraph {

HttpRequest infoRequest(const QUrl &server);
bool isServerInfo(const Json &info);

HttpRequest assistantsRequest(const QUrl &server);
Result<QList<AgentInfo>> assistantsIn(const Reply &reply);

HttpRequest graphRequest(const QUrl &server, const QString &assistant);
Result<AgentGraph> graphIn(const Reply &reply);

HttpRequest threadsRequest(const QUrl &server, int offset);
Result<ServerThreadPage> threadsIn(const Reply &reply);

} // namespace sightglass::langgraph
