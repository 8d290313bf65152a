#pragma once

#include "core/replay/replay.h"

#include <QString>

// A short way to write AG-UI journals in a table. A story is a list of lines that each end in ";":
//
//   TEXT_MESSAGE_END messageId:'m';   an event, with its members as loose JSON
//   !data: [DONE]\n\n;                bytes as they are
//   REQUEST messages:[];              a request and its 200; the response before it ends complete
//   LOST;  CLOSED;                    the link breaks, or we hang up
namespace sightglass::test {

/// JSON in which keys need no quotes, ' stands for ", and ` for a " inside a string.
std::string jsonText(const QString &loose);
Json json(const QString &loose);

std::vector<Entry> journalOf(const QString &story);
/// The test ends if they cannot be read.
std::vector<Entry> entriesOf(const Result<Recording> &recording);

// Parts of a story. `members` are added to the event that opens the item, or that ends the run.
QString started(const QString &runId = "r");
QString finished(const QString &members = {}, const QString &runId = "r");
QString run(const QString &story, const QString &members = {});
QString opened(const QString &id, const QString &text, const QString &members = {});
QString said(const QString &id, const QString &text, const QString &members = {});
QString thought(const QString &id, const QString &text);
QString called(const QString &id, const QString &arguments = "{}", const QString &members = {});
QString returned(const QString &callId, const QString &content = "ok");
QString snapshot(const QString &messages);

/// A journal replayed to its end, described in words that fit a table.
class Played
{
public:
    explicit Played(const std::vector<Entry> &journal, bool strict = false,
                    std::string_view protocol = "ag-ui");
    explicit Played(const QString &story, bool strict = false);

    const Json &result() const { return m_result; }
    const std::vector<Json> &events() const { return m_events; }
    Replay &replay() { return m_replay; }

    QString outcome() const;
    /// The ids of the rules that were broken, lints aside.
    QString problems() const;
    QString lints() const;
    /// As "user u: Hi | assistant m: Looking [look {}] | tool c-result: ok".
    QString messages() const;
    /// As "user: Hi | intermediate: Looking | done look {} = ok | final: Found".
    QString rows() const;

private:
    QString rules(bool lints) const;

    std::vector<Json> m_events;
    Replay m_replay;
    Json m_result;
};

} // namespace sightglass::test
