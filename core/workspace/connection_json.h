#pragma once

#include "core/clients/connection.h"

// How a connection is stored. Members that a version does not know, or does not find, are no error.
namespace sightglass {

Json toJson(const Connection &connection);
Connection connectionFromJson(const Json &json);

} // namespace sightglass
