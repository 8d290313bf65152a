#include "core/protocols/protocol.h"

#include "core/protocols/acp/acp_transformer.h"
#include "core/protocols/acp/client/acp_client.h"
#include "core/protocols/acp/client/discovery.h"
#include "core/protocols/acp/wire.h"

namespace sightglass::acp {

std::vector<Protocol> describe()
{
    return {{
        .id = "acp",
        .title = "Agent Client Protocol",
        .capabilities = Capability::StartedByCommand | Capability::Wakes | Capability::ServerThreads,
        .makeTransformer = makeTransformer,
        .vocabulary = vocabulary,
        .weighFrame = weighFrame,
        .makeClient = makeClientOf<AcpClient>,
        .discovery = &serverDiscovery,
        .knownCommands = {{"Gemini CLI", "gemini --acp"},
                          {"OpenCode", "opencode acp"},
                          {"Claude", "claude-agent-acp"},
                          {"Codex", "codex-acp"},
                          {"GitHub Copilot", "copilot --acp --stdio"},
                          {"Cursor", "cursor-agent acp"},
                          {"Goose", "goose acp"},
                          {"Kiro", "kiro-cli acp"},
                          {"Qwen Code", "qwen --acp"},
                          {"Kimi", "kimi acp"}},
        .isAgentsMethod = isAgentsMethod,
    }};
}

} // namespace sightglass::acp
