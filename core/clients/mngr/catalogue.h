#pragma once

#include "core/clients/catalogue.h"

namespace sightglass::mngr {

extern const Catalogue serverCatalogue;
extern const Catalogue folderCatalogue;

} // namespace sightglass::mngr
