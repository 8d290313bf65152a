#pragma once

#include "core/approvals/wildcard.h"
#include "core/json/json.h"

// The patterns of rules that allow. Nothing says whether a text is a command, a path, an address or prose, so
// a star is held to what is harmless in each. A match is doubtful if only a freer star would make it.
namespace sightglass {

/// For the name of a tool or an agent.
Match allowsName(std::string_view pattern, std::string_view name);
Match allowsText(std::string_view pattern, std::string_view text);
/// The pattern must foresee all of `value`.
Match allowsValue(const Json &pattern, const Json &value);
/// Allows `value` and no other.
Json exactPatternOf(const Json &value);

} // namespace sightglass
