#pragma once

#include "core/events/checker.h"
#include "core/journal/entry.h"

namespace sightglass::acp {

/// Keeps the last of what an agent's program has printed besides messages, to explain a failure with.
class ProgramOutput
{
public:
    /// Takes every entry of a journal. A program that is started takes the place of the one before.
    void take(const Entry &entry);
    /// What it writes to standard output from now on is the protocol.
    void noteHandshake() { m_hasShakenHands = true; }
    bool hasShakenHands() const { return m_hasShakenHands; }

    /// Why its link has ended.
    ResponseEnd explain(const Entry::End &end) const;
    /// `why`, with the output in its details, and also in its message if nothing else gives a cause.
    ResponseEnd explain(const Entry::GaveUp &why) const;

private:
    std::string lastWords() const;
    std::string details(std::string own) const;

    int64_t m_outputLink = 0;
    int64_t m_errorLink = 0;
    std::string m_output;
    std::string m_errors;
    bool m_hasShakenHands = false;
};

/// Without the escape sequences that colour it, and as valid UTF-8.
std::string withoutColours(std::string_view printed);

} // namespace sightglass::acp
