#pragma once

#include "core/protocols/mngr/client/watched_file.h"

#include <QElapsedTimer>
#include <QTimer>

namespace sightglass::mngr {

/// Reads an agent's stream buffer, never sooner after the last time than its interval allows. The file is
/// replaced by renaming, many times a second, so being told of each change would cost more than this.
class PreviewPoller : public QObject
{
    Q_OBJECT

public:
    PreviewPoller(WatchedFile buffer, QObject *parent);

    /// Zero reads nothing, and runs no timer.
    void setInterval(std::chrono::milliseconds interval);
    void close();

private:
    void read();

    WatchedFile m_buffer;
    QTimer m_timer;
    QElapsedTimer m_sinceReading;
    std::chrono::milliseconds m_interval{};
    bool m_hasReportedFault = false;
};

} // namespace sightglass::mngr
