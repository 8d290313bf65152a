#pragma once

#include "core/journal/recording.h"

namespace sightglass {

/// A journal as it may be handed to somebody else.
struct SharedCopy {
    enum class Content { Kept, Masked };

    std::shared_ptr<const InputFile> file; ///< A recording.
    std::string conversation; ///< What the file shows when it is opened, as plain text.
};

/// Credentials never get into the copy. Masking keeps the entries' order and times.
Result<SharedCopy> sharedCopyOf(std::string_view protocol, std::string_view title,
                                const JournalSource &journal, SharedCopy::Content content);

} // namespace sightglass
