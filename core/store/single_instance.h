#pragma once

#include "core/result.h"

#include <QLocalServer>
#include <QLockFile>

namespace sightglass {

/// Lets one process at a time use a data directory. A later one hands its arguments to the first.
class SingleInstance : public QObject
{
    Q_OBJECT

public:
    /// The directory must exist.
    explicit SingleInstance(const QString &directory);

    /// False if another process has the directory. Where no lock can be written, neither can a store,
    /// so there is nothing to guard.
    bool claim();
    /// Calls `done` from the event loop, once the process that has the directory has taken `arguments`.
    void handOver(const QStringList &arguments, const std::function<void(const Result<> &)> &done);

signals:
    void argumentsReceived(const QStringList &arguments);

private:
    void receive();

    QString m_directory;
    QLockFile m_lock;
    QLocalServer m_server;
};

} // namespace sightglass
