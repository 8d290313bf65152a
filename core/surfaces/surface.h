#pragma once

#include "core/json/patch.h"
#include "core/surfaces/envelope.h"

namespace sightglass::a2ui {

/// How an action gets back to the agent, which depends on how the surface came.
enum class Route { Message, ForwardedProps };

/// What a surface's operations come to. Its parts are JSON, so that a row can hold them and a copy is cheap.
struct Surface {
    std::string id;
    /// `{version, root, sendDataModel, route, components}`, the last by id. `root` exists once it is open.
    Json definition;
    Json data = Json::object();

    /// A failure names a write that was refused; the rest of the operation has still been applied.
    /// `weightBeside` is that of the data of the thread's other surfaces.
    [[nodiscard]] std::optional<PatchFailure> apply(const Operation &operation, Route route,
                                                    size_t weightBeside = 0);
    /// Stands in for an opening that a preview has not come to yet.
    void openProvisionally();

    const std::string &version() const { return definition["version"].string(); }
    const std::string &root() const { return definition["root"].string(); }
    const Json &component(std::string_view componentId) const
    {
        return definition["components"][componentId];
    }
    bool sendsDataModel() const { return definition["sendDataModel"].isTrue(); }
    Route route() const;
    /// It has been opened, and its root is defined.
    bool isMounted() const { return definition["root"].exists() && component(root()).exists(); }
};

} // namespace sightglass::a2ui
