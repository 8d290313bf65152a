#pragma once

#include "core/platform/process_guard.h"

#include <QProcess>

namespace sightglass {

/// A program that ends when it is dismissed or when this process ends. It gets SIGTERM, and SIGKILL a second
/// later. On Linux so does all that it has started, daemons included, and even if this process crashes.
class ChildProcess : public QProcess
{
    Q_OBJECT

public:
    /// It belongs to the application, and is never deleted by whoever made it.
    ChildProcess();
    ~ChildProcess() override;

    /// Fails as start() does.
    void startGuarded(const QString &program, const QStringList &arguments);
    QString whyNotStarted() const;
    /// Deletes the object once the program has ended.
    void dismiss();

private:
    void endProgram();

    ProcessGuard m_guard;
};

} // namespace sightglass
