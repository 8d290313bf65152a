#include "core/surfaces/surface.h"

#include "core/surfaces/data_model.h"

namespace sightglass::a2ui {

std::optional<PatchFailure> Surface::apply(const Operation &operation, Route route, size_t weightBeside)
{
    if (operation.deletes) {
        *this = {id};
        return {};
    }
    if (operation.root || !definition.exists()) {
        definition.set("version", Json::unlessEmpty(operation.version));
        definition.set("root", operation.root ? Json(*operation.root) : Json());
        definition.set("sendDataModel", operation.sendsDataModel);
        definition.set("route", route == Route::Message ? "message" : "forwardedProps");
        if (!definition["components"].exists())
            definition.set("components", Json::object());
    }
    for (const Json &each : operation.components) {
        if (component(each["id"].string()) != each)
            definition.edit("components")->set(each["id"].string(), each);
    }
    std::optional<PatchFailure> outcome;
    const Parents parents = operation.version.empty() ? Parents::Maps : Parents::ListsForNumbers;
    for (const Operation::Write &write : operation.writes) {
        if (write.onlyIfUnset && valueAt(data, write.path).exists())
            continue;
        if (isPastLimits(data, write.path, write.value, parents, weightBeside))
            outcome = {"the data of the surfaces would be larger than "
                           + std::to_string(maxPatchedWeight >> 20) + " MiB, or nested too deeply",
                       true};
        else if (const Result<> written = writeAt(data, write.path, write.value, parents); !written)
            outcome = {written.error().message};
    }
    return outcome;
}

void Surface::openProvisionally()
{
    const auto components = definition["components"].members();
    if (definition["root"].exists() || components.empty())
        return;
    const bool mayBeAnyId = version().empty() && !component("root").exists();
    definition.set("root", mayBeAnyId ? components.front().key : "root");
}

Route Surface::route() const
{
    return definition["route"].is("forwardedProps") ? Route::ForwardedProps : Route::Message;
}

} // namespace sightglass::a2ui
