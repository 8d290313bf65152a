#pragma once

#include "core/surfaces/text_splitter.h"
#include "core/transcript/surface_rows.h"
#include "core/transcript/text_rows.h"

namespace sightglass {

/// Stands in front of the text rows, and takes out of a message's text what is not for reading: the
/// agent's envelopes, after a prefix or between tags, and the JSON of the user's action.
class SurfacesFromText
{
public:
    SurfacesFromText(TextRows &texts, SurfaceRows &surfaces)
        : m_texts(texts)
        , m_surfaces(surfaces)
    {
    }

    // Streaming
    void start(const Event &event);
    void append(const std::string &id, std::string_view delta);
    void end(const Event &event);
    void settle();

    // Whole messages
    /// Returns whether the message is prefixed, and so has the last word on what its calls previewed.
    bool show(const Json &message, RowId before);
    void rename(const std::string &from, const std::string &to);
    /// Forgets the message, and returns its sources.
    std::vector<SurfaceRows::SourceId> take(const std::string &id);
    std::span<const SurfaceRows::SourceId> sourcesOf(std::string_view id) const;

private:
    struct Message {
        a2ui::TextSplitter splitter;
        std::vector<SurfaceRows::SourceId> sources; ///< One for each block.
        size_t closedCount = 0;
        std::optional<std::string> usersText; ///< Held back until it is whole, if it may be an action.
        bool isOpen = false;
    };

    void passOn(const std::string &id, Message &message);
    void showBlock(Message &message, size_t index, const SurfaceRows::Place &place);
    void finish(const std::string &id, bool isCutShort);
    std::string wordsOfUser(std::string text);

    TextRows &m_texts;
    SurfaceRows &m_surfaces;
    StringMap<Message> m_messages; ///< Those that are open, or have blocks.
    StringSet m_open;
};

} // namespace sightglass
