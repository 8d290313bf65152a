#pragma once

#include "core/journal/entry.h"

#include <QElapsedTimer>
#include <QObject>

#include <chrono>

namespace sightglass {

class HttpExchange;

/// Answers a request with server-sent events, each at its time. As the exchange's child, it stops when
/// the client hangs up.
class Playback : public QObject
{
public:
    struct Cue {
        Json event; ///< If it is absent, the connection breaks.
        std::chrono::milliseconds due{}; ///< Counted from the start, so that lateness does not add up.
    };

    enum class Then { End, Wait };

    static Playback *start(HttpExchange *exchange, std::vector<Cue> cues, Headers headers = {},
                           Then then = Then::End);
    /// Its cues are over, and the response is held open for finishWith().
    bool isWaiting() const { return m_then == Then::Wait && m_next == m_cues.size(); }
    void finishWith(std::vector<Cue> cues);

private:
    Playback(HttpExchange *exchange, std::vector<Cue> cues, Then then);
    void play();

    HttpExchange *m_exchange;
    std::vector<Cue> m_cues;
    Then m_then;
    size_t m_next = 0;
    QElapsedTimer m_clock;
};

} // namespace sightglass
