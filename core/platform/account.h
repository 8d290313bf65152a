#pragma once

#include <string>

namespace sightglass {

/// The account that runs this program. Not from the environment, where anyone can put any name.
std::string accountName();

} // namespace sightglass
