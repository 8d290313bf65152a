#pragma once

namespace sightglass {

/// What sends a message. Ctrl+Enter always does, and Shift+Enter always adds a line.
enum class SendKey { Enter, CtrlEnter };

} // namespace sightglass
