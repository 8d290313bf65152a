#pragma once

#include "core/transcript/row.h"

#include <span>

namespace sightglass {

/// The rows as Markdown, with a heading at each change of speaker if the agent is named. What is not the
/// agent's own Markdown is escaped or fenced, so it reads as it did in the chat.
std::string markdownOf(std::span<const Row> rows, std::string_view agentName = {},
                       std::string_view title = {});

/// The rows of the turn that holds the one at `index`.
std::span<const Row> turnAround(std::span<const Row> rows, size_t index);

} // namespace sightglass
