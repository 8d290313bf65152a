#pragma once

#include <QProcess>

namespace sightglass {

/// A program that ends, with all that it has started, when it is dismissed or when this process ends, even by
/// a crash. They get SIGTERM, and SIGKILL a second later. Only a process that leaves the group, as a daemon
/// does, is spared.
class ChildProcess : public QProcess
{
    Q_OBJECT

public:
    /// It belongs to the application, and is never deleted by whoever made it.
    ChildProcess();
    ~ChildProcess() override;

    /// Fails as start() does.
    void startInGroup(const QString &program, const QStringList &arguments);
    /// Deletes the object once the program has ended.
    void dismiss();

private:
    void cutLifeline();

    int m_lifeline = -1; ///< The guard of the group waits for this pipe to close.
};

} // namespace sightglass
