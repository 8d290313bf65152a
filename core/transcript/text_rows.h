#pragma once

#include "core/transcript/row_writer.h"

namespace sightglass {

/// The rows of text and reasoning. One message has several if its text resumes after a tool call.
class TextRows
{
public:
    explicit TextRows(RowWriter &writer)
        : m_writer(writer)
    {
    }

    // Streaming
    void start(const Event &event);
    void append(const std::string &id, std::string_view delta);
    /// More of the message's text would begin another row.
    void endRow(const std::string &id);
    void end(const Event &event);
    void markEncrypted(const Json &message);
    /// What its owner has said in this model step was said on the way to the call.
    void noteCall(const Event &callStart, const std::string &parentId);
    /// For extension::TextStanding.
    void declare(const std::string &id, Standing standing);
    void endModelStep(RowId step);
    void settle(const Run &run);

    // Whole messages
    /// Makes or corrects the message's row; a new one goes in front of `before`.
    void show(const Json &message, RowId before);
    /// Makes a row of the message begin at that byte of its text, and returns it; 0 if the text ends there.
    RowId breakAt(const std::string &id, size_t offset);
    void rename(const std::string &from, const std::string &to);
    /// Removes the message's rows, unless they are streamed text that `keeps` wants to stay.
    void drop(const std::string &id, const std::function<bool(const Row &)> &keeps);
    /// The first and last of the message's rows; 0 if it has none.
    std::pair<RowId, RowId> extentOf(std::string_view id) const;

private:
    struct Message {
        std::vector<RowId> rows;
        const Json *start = nullptr; ///< Among m_starts; null if it was never streamed.
        Standing declared = Standing::Undecided;
        bool streamed = false;
        bool open = false;
        bool brokenOff = false; ///< Someone other than the agent ended it.
        bool continues = false; ///< More text would belong in its last row.
    };
    struct Unsettled {
        RowId row = 0;
        bool inModelStep = true;
    };

    const Json &essenceOf(const Event &start);
    void noteUnsettled(RowId row, const std::string &owner);
    void beginRow(Message &message, const std::string &id);
    void correct(Message &message, std::string_view text);
    void setStanding(RowId id, Standing standing);

    RowWriter &m_writer;
    StringMap<Message> m_messages;
    StringMap<Json> m_starts;
    std::vector<Unsettled> m_unsettled; ///< The rows of this run.
    StringMap<std::vector<size_t>>
        m_beforeCall; ///< By owner: their places, from the first that no call has followed.
};

} // namespace sightglass
