#pragma once

#include "core/journal/journal_source.h"
#include "core/protocols/protocol.h"

// Telling the protocol of a file or of a tapped exchange that does not name it.
namespace sightglass {

/// Adds up what the parts of one exchange say for each protocol.
class Detector
{
public:
    enum class Among {
        All,
        Tappable,
        Guessable, ///< The fallback, and those whose servers cannot be asked either.
    };

    explicit Detector(Among among);

    void weighRequest(const Entry::Request &request, const Json &body);
    void weighHeaders(const Headers &ofResponse);
    void weighFrame(const Frame &frame);

    /// Of those with the most evidence, the one that had it first. Null while nothing speaks for any.
    const Protocol *leader() const { return m_leader; }
    /// How far the leader is ahead of the next.
    int lead() const;

private:
    void weigh(const std::function<Evidence(const Protocol &)> &evidenceFor);

    std::vector<std::pair<const Protocol *, int>> m_scores;
    const Protocol *m_leader = nullptr;
    int m_highest = 0;
};

/// What an event stream is taken for if nothing speaks for any protocol: AG-UI, which fixes no route.
const Protocol &fallbackProtocol();

/// Weighs the first request, its headers and the first frames. A JSON file that no protocol claims is an
/// error, which says what was seen and completes "Cannot read FILE: ...".
Result<const Protocol *> detectProtocol(const JournalSource &journal);

/// Whether it is a bare capture of JSON, as opposed to an event stream, a refusal or recorded requests.
bool isJsonFile(const JournalSource &journal);

/// Goes through the text frames of `journal` for as long as `visit` returns true.
Result<> forEachFrame(const JournalSource &journal, const std::function<bool(const Frame &)> &visit);

} // namespace sightglass
