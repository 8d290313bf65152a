#pragma once

#include "core/approvals/wildcard.h"
#include "core/json/json.h"

// The patterns of rules that deny, which match whatever the spelling. A match is doubtful if the value may
// mean what the pattern names, as when it is only mentioned there.
namespace sightglass {

/// An empty pattern matches any.
bool deniesName(std::string_view pattern, std::string_view name);
Match deniesTool(std::string_view pattern, std::string_view name);
/// Also matches what lies below that URL. An empty pattern matches any.
bool deniesConnection(std::string_view pattern, std::string_view url);
/// Looks only at the members that the pattern names.
Match deniesValue(const Json &pattern, const Json &value);

} // namespace sightglass
