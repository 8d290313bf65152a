#pragma once

#include <string>
#include <string_view>

// Programs take many spellings for one and the same thing. These bring them to one, for comparing.
namespace sightglass {

/// In lower case and compatibility form, with percent escapes decoded and without invisible characters.
/// Of white space, only spaces and line feeds are left.
std::string folded(std::string_view text);

/// A folded path or URL without `.`, `..` and doubled or final slashes, and without a scheme, a user or a
/// default port. Every name of this computer is "localhost".
std::string plainLocation(std::string_view location);

} // namespace sightglass
