#include "core/net/playback.h"

#include "core/journal/framer.h"
#include "core/net/http_exchange.h"

#include <QTimer>

namespace sightglass {

Playback *Playback::start(HttpExchange *exchange, std::vector<Cue> cues, Headers headers, Then then)
{
    headers.emplace_back("content-type", sseMediaType);
    headers.emplace_back("cache-control", "no-cache");
    exchange->begin(200, headers);
    auto *playback = new Playback(exchange, std::move(cues), then);
    playback->play();
    return playback;
}

void Playback::finishWith(std::vector<Cue> cues)
{
    m_cues = std::move(cues);
    m_then = Then::End;
    m_next = 0;
    m_clock.start();
    play();
}

Playback::Playback(HttpExchange *exchange, std::vector<Cue> cues, Then then)
    : QObject(exchange)
    , m_exchange(exchange)
    , m_cues(std::move(cues))
    , m_then(then)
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
    if (m_then == Then::End)
        m_exchange->end();
}

} // namespace sightglass
