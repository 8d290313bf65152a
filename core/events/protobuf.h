#pragma once

#include "core/json/json.h"

namespace sightglass {

/// The JSON form of one protobuf frame. It judges no member, so that the checker gives both
/// transports the same verdict; an event of a newer version comes out with an unknown type.
Result<Json> decodeProtobufEvent(std::string_view frame);

} // namespace sightglass
