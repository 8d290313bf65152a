#include "core/protocols/protocol.h"

#include "core/protocols/mngr/client/discovery.h"
#include "core/protocols/mngr/client/folder_client.h"
#include "core/protocols/mngr/client/server_client.h"
#include "core/protocols/mngr/client/settings.h"
#include "core/protocols/mngr/mngr_transformer.h"
#include "core/protocols/mngr/session_tree.h"
#include "core/protocols/mngr/vocabulary.h"

namespace sightglass::mngr {

std::vector<Protocol> describe()
{
    const Protocol server = {
        .id = "mngr",
        .title = "mngr",
        .capabilities = Capability::Agents | Capability::LastingLink | Capability::UnaskedRuns,
        .makeTransformer = makeTransformer,
        .vocabulary = vocabulary,
        .lastTurnsIn = lastTurnsIn,
        .weighFrame = weighFrame,
        .makeClient = makeClientOf<ServerClient>,
        .discovery = &serverDiscovery,
        .whyReadOnly = ServerClient::whyReadOnly,
    };
    Protocol folder = server.variant("mngr-folder", "mngr (folder)");
    folder.settings = {&previewOnScreenSetting, &previewOtherwiseSetting};
    folder.makeClient = makeClientOf<FolderClient>;
    folder.discovery = &folderDiscovery;
    folder.whyReadOnly = FolderClient::whyReadOnly;
    return {server, folder};
}

} // namespace sightglass::mngr
