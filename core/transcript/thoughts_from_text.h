#pragma once

#include "core/transcript/surfaces_from_text.h"

namespace sightglass {

/// Makes a row of reasoning of the `<think>…</think>` that an answer begins with, and passes the rest on.
/// Open models write so wherever their server does not take the two apart. The history keeps the whole text.
class ThoughtsFromText
{
public:
    ThoughtsFromText(RowWriter &writer, SurfacesFromText &rest)
        : m_writer(writer)
        , m_rest(rest)
    {
    }

    // Streaming
    void start(const Event &event);
    void append(const Event &event);
    /// Gives up waiting for the rest of a tag.
    void end(const std::string &id);
    /// Passes on the blanks that messages have begun with, before something else takes their place.
    void releaseBlanks();
    void settle(const Run &run);

    // Whole messages
    /// Makes or corrects the row, and returns the message without its thought.
    Json show(const Json &message, RowId before);
    void rename(const std::string &from, const std::string &to);
    void drop(const std::string &id, const std::function<bool(const Row &)> &keeps);
    /// 0 if the message has no such row.
    RowId rowOf(std::string_view id) const;

private:
    /// Divides a text that may be cut anywhere.
    struct Splitter {
        enum class Place { Start, ThoughtStart, Thought, AfterThought, Answer };
        struct Parts {
            std::string thought;
            std::string answer;
        };

        Place place = Place::Start;
        std::string held; ///< It may be the beginning of a tag.

        Parts take(std::string_view more);
        Parts finish();
        bool isInThought() const { return place == Place::ThoughtStart || place == Place::Thought; }
    };
    struct Stream {
        Splitter splitter;
        Row thought; ///< As its row will begin.
        std::string owner;
    };

    void passOn(const std::string &id, Stream &stream, const Splitter::Parts &parts, Progress ifEnded);

    RowWriter &m_writer;
    SurfacesFromText &m_rest;
    StringMap<Stream> m_streams; ///< Until the answer begins.
    StringSet m_mayHoldBlanks; ///< Those of them that have had text since releaseBlanks().
    StringMap<RowId> m_rows;
};

} // namespace sightglass
