#pragma once

#include "core/protocols/a2a/calls.h"
#include "core/protocols/a2a/speeches.h"

namespace sightglass::a2a {

/// Shows what the messages and artifacts of one task hold, and each thing once, though snapshots repeat
/// everything and agents put one answer in both a status and an artifact.
class TaskContent
{
public:
    /// How an artifact's parts relate to those before.
    enum class Arrival {
        Appended,
        Replacing,
        InSnapshot, ///< Replacing too, but it may be older than what has been heard.
    };
    enum class Purpose {
        Progress, ///< Of a status in which the task is still working.
        Answer,
    };

    /// `prefix` makes the ids of messages differ from those of other tasks.
    TaskContent(Output &output, Speeches &speeches, const std::string &prefix);

    Calls &calls() { return m_calls; }
    /// The user has spoken, so what is above stays as it is.
    void beginTurn();

    void takeMessage(const std::vector<Part> &parts, const std::string &author, Purpose purpose);
    void takeArtifact(const Json &artifact, const std::string &author, Arrival arrival, bool isLastChunk);

private:
    /// A part that is not spoken, and the thought and the text that follow it.
    struct Section {
        std::optional<Part> part; ///< The first section has none.
        std::string activityId;
        std::optional<Speeches::Id> thought;
        std::optional<Speeches::Id> text;

        std::optional<Speeches::Id> &speechOf(Part::Kind kind)
        {
            return kind == Part::Kind::Text ? text : thought;
        }
    };
    struct Artifact {
        std::string name;
        std::string author;
        size_t turn = 0;
        std::vector<Section> sections = std::vector<Section>(1);
        std::vector<Part> echo; ///< Its parts, for as long as they only repeat a message.
        bool hasEnded = false;
    };

    bool repeatsLastText(const std::vector<Part> &parts) const;
    bool echoesLastMessage(const std::vector<Part> &parts) const;
    void speak(const Part &part, const std::string &author, bool beginsMessage);
    void stopGrowing();

    void append(Artifact &artifact, const std::vector<Part> &parts);
    void replace(Artifact &artifact, const std::vector<Part> &parts, Arrival arrival);
    void replaceSpeech(Artifact &artifact, Section &section, Part::Kind kind, const std::string &words,
                       Arrival arrival);
    Speeches::Id speechIn(const Artifact &artifact, Section &section, Part::Kind kind);
    void show(Section &section, const std::string &name);
    void close(const Section &section);
    void demote(std::vector<Speeches::Id> &texts);

    Output &m_output;
    Speeches &m_speeches;
    std::string m_prefix;
    Calls m_calls;
    StringMap<Artifact> m_artifacts;
    size_t m_turn = 0;
    size_t m_activityCount = 0;

    std::vector<Part> m_lastMessage; ///< Empty once an artifact has followed it.
    std::optional<Speeches::Id> m_lastText;
    std::optional<Speeches::Id> m_growing; ///< What the next status may go on with.
    bool m_hasGrown = false;
    // Texts of progress that no artifact has followed yet.
    std::vector<Speeches::Id> m_earlierProgress;
    std::vector<Speeches::Id> m_lastProgress;
};

} // namespace sightglass::a2a
