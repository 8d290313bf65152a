#include "core/protocols/protocol.h"

#include "core/clients/settings.h"
#include "core/protocols/agui/agui_transformer.h"
#include "core/protocols/agui/client/agui_client.h"

namespace sightglass::agui {

std::vector<Protocol> describe()
{
    return {{
        .id = "ag-ui",
        .title = "AG-UI",
        .capabilities = Capability::Attempts,
        .settings = {&extraInputSetting, &toolsSetting},
        .makeTransformer = makeTransformer,
        .vocabulary = vocabulary,
        .matchThread = matchThread,
        .weighHeaders = weighHeaders,
        .weighFrame = weighFrame,
        .makeClient = makeClientOf<AguiClient>,
    }};
}

} // namespace sightglass::agui
