#pragma once

#include "tests/support/program/cli.h"

// The real servers and clients that ./dev interop provides. A test that is started without them ends at once.
namespace sightglass::test {

enum class Access { Open, Locked };

QString langGraphUrl(Access access = Access::Open);
/// The AG-UI adapter's endpoint for a graph, whose name may be followed by a query.
QString aguiUrl(const QString &graph, Access access = Access::Open);
/// What the locked peer requires, as x-api-key or as a bearer token.
QString peerKey();
/// The stand-in for the Python server; see tests/peers/langgraph-python/README.md.
QString pythonLangGraphUrl();
QString adkUrl();
QString a2aUrl();
/// Starts a real Agent Relay broker; see tests/peers/relay/README.md.
QString relayPeerScript();
/// Starts a real coding agent; see tests/peers/acp/README.md.
QString acpPeerScript();

/// What @ag-ui/client objects to in the `events` of a recording or a capture, or how its messages and
/// state then differ from ours. Empty if it agrees.
QString objectionOfReferenceClient(const QString &path);

QString aiSdkUrl();
/// Runs tests/peers/ai-sdk/compare.js.
CliResult compareWithAiSdkClient(const QString &recording);
QString copilotKitUrl();

/// Runs tests/peers/langgraph/front-end.mjs, which has the locked peer's key.
CliResult runFrontEnd(const QStringList &arguments);

} // namespace sightglass::test
