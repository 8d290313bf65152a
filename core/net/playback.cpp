#include "core/net/playback.h"

#include "core/journal/framer.h"
#include "core/net/http_exchange.h"

#include <QTimer>

namespace sightglass {

void Playback::start(HttpExchange *exchange, std::vector<Cue> cues, Headers headers)
{
    headers.emplace_back("content-type", sseMediaType);
    headers.emplace_back("cache-control", "no-cache");
    exchange->begin(200, headers);
    (new Playback(exchange, std::move(cues)))->play();
}

Playback::Playback(HttpExchange *exchange, std::vector<Cue> cues)
    : QObject(exchange)
    , m_exchange(exchange)
    , m_cues(std::move(cues))
{
    m_clock.start();
}

void Playback::play()
{
    for (; m_next < m_cues.size(); ++m_next) {
        const Cue &cue = m_cues[m_next];
        if (const auto wait = cue.due - std::chrono::milliseconds(m_clock.elapsed()); wait.count() > 0)
            return QTimer::singleShot(wait, Qt::PreciseTimer, this, &Playback::play);
        if (!cue.event.exists())
            return m_exchange->hangUp();
        m_exchange->write("data: " + cue.event.serialize() + "\n\n");
    }
    m_exchange->end();
}

} // namespace sightglass
