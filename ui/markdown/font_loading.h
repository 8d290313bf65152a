#pragma once

namespace sightglass {

/// Loads the fonts and the common glyphs of an answer. Each font takes some milliseconds at its first use,
/// which would otherwise hold up a frame of the first answer.
void preloadFonts();

} // namespace sightglass
