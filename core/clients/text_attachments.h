#pragma once

#include "core/clients/user_message.h"

namespace sightglass {

/// Whether it is source code or other text, in UTF-8 or with a byte order mark. Its bytes decide, since
/// by its name a TypeScript file is a video.
bool isTextFile(const Attachment &attachment);
/// The message with such attachments moved into its text.
UserMessage withTextFilesInline(UserMessage message);

} // namespace sightglass
