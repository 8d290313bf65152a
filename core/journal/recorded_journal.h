#pragma once

#include "core/journal/input_file.h"
#include "core/journal/journal_source.h"

namespace sightglass {

/// One of the conversations in a file, or of those that pass through a tap.
struct ConversationName {
    std::string id; ///< The agent's name for the thread.
    std::string protocol;
    auto operator<=>(const ConversationName &) const = default;
};

/// The entries of a recording file, one to a line.
class RecordedJournal : public JournalSource
{
public:
    /// `content` begins with the header, on the line numbered `firstLine`.
    static Result<std::shared_ptr<RecordedJournal>> open(std::shared_ptr<const InputFile> file,
                                                         ByteRange content, size_t firstLine);

    const Json &header() const;
    /// Those that its requests name, oldest first. Each reads only its own lines of the file.
    Result<std::vector<std::pair<ConversationName, SharedJournal>>> conversations() const;

    std::unique_ptr<EntryCursor> read() const override;
    std::vector<std::string> warnings() const override;

private:
    struct Whole;
    class Cursor;

    std::shared_ptr<Whole> m_whole;
    std::vector<ByteRange> m_ranges;
};

} // namespace sightglass
