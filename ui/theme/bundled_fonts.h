#pragma once

namespace sightglass {

/// Makes known the fonts that travel with the program, in `share/sightglass/fonts` beside its `bin` folder.
/// A package has none there, since it takes the system's.
void addBundledFonts();

} // namespace sightglass
