#pragma once

#include "core/replay/replay.h"

#include <QStringList>

// LangGraph traffic in short. JSON is written with single quotes, and a frame as `mode|namespace JSON`.
namespace sightglass::test {

std::string quoted(std::string json);
/// Numbered from `firstSeq`. A frame that begins `lifecycle@RUN` names its run, as on the Python server.
std::string v3Frames(const std::vector<std::string> &frames, int firstSeq = 1);
/// Numbered from `firstId`.
std::string runFrames(const std::vector<std::string> &frames, int firstId = 0);

/// A journal that is replayed as it is written.
class Journal
{
public:
    Journal();

    /// Opens a link that stays open, and makes it the one that stream() writes to.
    Journal &open(const std::string &method, const std::string &route, const std::string &body = {});
    Journal &stream(const std::string &bytes);
    Journal &end(Entry::End::How how);
    /// A whole request and response beside the open link.
    Journal &exchange(const std::string &method, const std::string &route, const std::string &body,
                      const std::string &reply, int status = 200);
    /// Sends the user's message `u` on the v3 stream, as run `r` that opens at `seq`.
    Journal &startV3(const std::string &messageId = "u", int seq = 1);
    Journal &startRunStream();

    Replay &replay() { return m_replay; }
    Json finish();
    /// The exported events of the types that begin with one of `families`, each as its type and its strings.
    QStringList events(const QStringList &families) const;
    const std::vector<Json> &events() const { return m_events; }

private:
    std::vector<Json> m_events;
    Replay m_replay;
    int64_t m_lastLink = 0;
    int64_t m_openLink = 0;
};

/// One member of each item, joined by spaces.
QString each(const Json &list, std::string_view key);
/// The rows of a result but its steps, each as its kind and its text or name.
QStringList chatOf(const Json &result);

} // namespace sightglass::test
