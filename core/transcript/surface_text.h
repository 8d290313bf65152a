#pragma once

#include "core/surfaces/tree.h"
#include "core/transcript/row.h"

namespace sightglass {

/// What there is to read in a surface, as Markdown.
std::vector<std::string> stringsOf(const SurfaceRow &row, a2ui::Strings which = a2ui::Strings::Visible);
/// The same, with `separator` between them.
std::string textOf(const SurfaceRow &row, std::string_view separator,
                   a2ui::Strings which = a2ui::Strings::Visible);

} // namespace sightglass
