#pragma once

#include "core/clients/connection.h"
#include "core/transcript/row.h"
#include "tests/support/stand_ins/scripted_source.h"

#include <QTemporaryDir>

namespace sightglass::test {

/// An Agent Relay broker with the agents Ada and Bo, which takes every message and delivers none by itself.
class ScriptedBroker : public ScriptedSource
{
public:
    ScriptedBroker();

    Connection connection() const { return {.name = "team", .url = url(), .protocol = "relay"}; }
    /// Numbers the frame, and keeps it for /api/events/replay.
    void announce(Json frame);
    /// A frame about the delivery of the message `eventId` to `name`.
    void announce(std::string_view kind, const std::string &name, const std::string &eventId = {});
    /// Sends terminal output, after `lost` bytes that are not sent.
    void print(const std::string &name, const std::string &text, int lost = 0);
    /// Forgets its frames, as a broker does that has restarted.
    void forget() { m_frames.clear(); }

private:
    std::vector<Json> m_frames;
    std::map<std::string, int64_t> m_offsets;
    int m_sentCount = 0;
};

/// A system-interface server of mngr with one agent, whose transcript it serves in pages.
class ScriptedMngr : public ScriptedSource
{
public:
    explicit ScriptedMngr(std::string agentId = "a1");

    Connection connection() const;
    /// Adds an event to the transcript. It goes on the stream too, if that is open.
    void add(Json event);
    void addText(std::string_view role, const std::string &text);
    void setActivity(std::string_view state);
    void preview(const std::string &text);
    void forget() { m_events.clear(); }

private:
    std::string m_agentId;
    std::vector<Json> m_events;
    int m_textCount = 0;
};

/// A host directory of mngr with the agent a1, whose one session is still empty.
class MngrFolder
{
public:
    MngrFolder();

    Connection connection(const QString &agent = "a1") const;
    QString path(const QString &relative) const { return m_directory.filePath(relative); }
    void append(const QString &relative, const std::string &text) const;
    /// By renaming, as mngr does.
    void replace(const QString &relative, const std::string &text) const;

    static inline const QString session = "agents/a1/plugin/claude/anthropic/projects/p/s1.jsonl";
    static inline const QString buffer = "agents/a1/plugin/claude/stream_buffer";

private:
    QTemporaryDir m_directory;
};

/// A line of a Claude Code session. `content` is a text or a list of blocks.
std::string sessionLine(const std::string &id, std::string_view role, const Json &content,
                        const Json &stopReason = {});

/// As "you: Hi | [Patch] | > Looking | > ~Typ | note: Ada has exited.", where > is inside a step and ~ marks
/// the preview.
std::string describe(const std::vector<Row> &rows);

} // namespace sightglass::test
