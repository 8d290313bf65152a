#pragma once

#include "core/clients/reply.h"
#include "core/protocols/detection.h"

namespace sightglass {

struct HttpRequest;

/// Reads one exchange of a connection whose protocol is a guess, and finds what the server speaks. It sends
/// nothing itself, so the agent is asked only what the user asked.
class ProtocolGuess
{
public:
    /// Lets each protocol that the server may speak add what it needs to the request.
    static void widen(HttpRequest &request);

    /// Returns the entries for the journal. A handover comes before all that the new protocol must read, so
    /// the start of a stream waits for its first frame.
    std::vector<Entry> take(const Entry &entry);

    /// Null while it is not known.
    const Protocol *found() const { return m_found; }
    /// The input of a request that was refused for its form alone, and must be sent again; otherwise absent.
    const Json &refusedInput() const { return m_refusedInput; }

private:
    void weighData(std::string_view bytes);
    void weighRefusal();

    Detector m_detector{Detector::Among::Guessable};
    std::unique_ptr<Framer> m_framer = makeTextFramer();
    std::string m_requestBody;
    Reply m_reply;
    std::vector<Entry> m_held;
    const Protocol *m_found = nullptr;
    Json m_refusedInput;
    bool m_isOver = false;
};

} // namespace sightglass
