#pragma once

#include "core/transformers/transformer.h"

namespace sightglass::mngr {

/// Its bookmark is `{events: {count, lastId}}` of a server, or `{files: {PATH: size}}` of a folder.
std::unique_ptr<Transformer> makeTransformer(Checker &checker);
Evidence weighFrame(std::string_view name, const Json &frame);

/// A subagent is named by its agent's id, this, and its session.
inline constexpr std::string_view subagentInfix = "/subagents/";

// How a watched file is journalled.
/// On its request: how many of its bytes earlier links have brought.
inline constexpr std::string_view offsetHeader = "offset";
/// On the request of an agent's data.json: the session of the subagent that is watched in its place.
inline constexpr std::string_view subagentHeader = "subagent";
/// On the response of a marker file, which has no content: when it was last touched, in ISO 8601.
inline constexpr std::string_view modifiedHeader = "last-modified";

} // namespace sightglass::mngr
