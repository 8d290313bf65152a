#pragma once

namespace sightglass {

/// Without one, Qt would abort with advice to reinstall the application.
bool hasDisplay();

} // namespace sightglass
