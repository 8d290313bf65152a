#include "tests/support/peers/peers.h"

namespace sightglass::test {
namespace {

QString setting(const char *name)
{
    if (qEnvironmentVariableIsEmpty(name))
        qFatal("%s is not set. Run this test with ./dev interop.", name);
    return qEnvironmentVariable(name);
}

} // namespace

QString langGraphUrl(Access access)
{
    return setting(access == Access::Open ? "SIGHTGLASS_PEER_URL" : "SIGHTGLASS_LOCKED_PEER_URL");
}

QString aguiUrl(const QString &graph, Access access)
{
    return setting(access == Access::Open ? "SIGHTGLASS_PEER_AGUI_URL" : "SIGHTGLASS_LOCKED_PEER_AGUI_URL")
         + '/' + graph;
}

QString peerKey()
{
    return setting("SIGHTGLASS_LOCKED_PEER_KEY");
}

QString pythonLangGraphUrl()
{
    return setting("SIGHTGLASS_PYTHON_PEER_URL");
}

QString adkUrl()
{
    return setting("SIGHTGLASS_ADK_PEER_URL");
}

QString a2aUrl()
{
    return setting("SIGHTGLASS_A2A_PEER_URL");
}

QString relayPeerScript()
{
    return setting("SIGHTGLASS_RELAY_PEER");
}

QString acpPeerScript()
{
    return setting("SIGHTGLASS_ACP_PEER");
}

QString objectionOfReferenceClient(const QString &path)
{
    const CliResult result = runProgram("node", {setting("SIGHTGLASS_REFERENCE_CLIENT"), cliPath(), path});
    return result.exitCode == 0 ? QString()
                                : "The reference client objects: " + result.output + result.errors;
}

QString aiSdkUrl()
{
    return setting("SIGHTGLASS_AI_SDK_PEER_URL");
}

CliResult compareWithAiSdkClient(const QString &recording)
{
    return runProgram("node", {setting("SIGHTGLASS_AI_SDK_CLIENT"), recording});
}

QString copilotKitUrl()
{
    return setting("SIGHTGLASS_COPILOTKIT_PEER_URL");
}

CliResult runFrontEnd(const QStringList &arguments)
{
    return runProgram("node", QStringList{setting("SIGHTGLASS_FRONT_END")} + arguments);
}

} // namespace sightglass::test
