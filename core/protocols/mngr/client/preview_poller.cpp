#include "core/protocols/mngr/client/preview_poller.h"

#include "core/format_message.h"

namespace sightglass::mngr {

using namespace std::chrono_literals;

PreviewPoller::PreviewPoller(WatchedFile buffer, QObject *parent)
    : QObject(parent)
    , m_buffer(std::move(buffer))
{
    m_timer.setSingleShot(true);
    m_timer.setTimerType(Qt::PreciseTimer);
    connect(&m_timer, &QTimer::timeout, this, &PreviewPoller::read);
}

void PreviewPoller::setInterval(std::chrono::milliseconds interval)
{
    m_interval = interval;
    const auto passed =
        m_sinceReading.isValid() ? std::chrono::milliseconds(m_sinceReading.elapsed()) : interval;
    if (interval > 0ms)
        m_timer.start(std::max(interval - passed, 0ms));
    else
        m_timer.stop();
}

void PreviewPoller::close()
{
    setInterval(0ms);
    m_buffer.end(Entry::End::How::Closed);
}

void PreviewPoller::read()
{
    m_sinceReading.start();
    m_timer.start(m_interval);
    const Result<> read = m_buffer.readWhole();
    if (std::exchange(m_hasReportedFault, !read) == !read)
        return;
    if (read)
        m_buffer.open();
    else
        m_buffer.end(Entry::End::How::Lost,
                     formatMessage(QObject::tr("There are no previews. %1"), read.error().message));
}

} // namespace sightglass::mngr
