#pragma once

#include "core/demo/script.h"

// The part of the demo that answers with a piece of interface.
namespace sightglass {

std::vector<Beat> offerForm(DemoScript &script, const std::string &surfaceId);
/// `action` is the `{name, surfaceId, context}` that the form's button sent.
std::vector<Beat> acceptForm(DemoScript &script, const Json &action);

} // namespace sightglass
