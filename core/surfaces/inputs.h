#pragma once

#include "core/surfaces/tree.h"

// What a form shows is what it sends. Some inputs cannot show all that their data may hold, and others show
// a value where the data has none.
namespace sightglass::a2ui {

/// Makes the `value` of an input the one that its control shows, and each of its options a label and a value.
void settleInput(Node &input);
/// `data` with the value of each input in the tree where that input is bound.
Json dataAsShown(Json data, const Node &root);

} // namespace sightglass::a2ui
