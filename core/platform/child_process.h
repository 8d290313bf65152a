#pragma once

#include <QProcess>

#include <array>
#include <optional>

namespace sightglass {

/// A program that ends, with all that it has started, when it is dismissed or when this process ends, even by
/// a crash. They get SIGTERM, and SIGKILL a second later. A daemon is no exception.
class ChildProcess : public QProcess
{
    Q_OBJECT

public:
    /// It belongs to the application, and is never deleted by whoever made it.
    ChildProcess();
    ~ChildProcess() override;

    /// Descriptors for the program's input, output and errors, in place of the pipes of QProcess.
    void setStandardStreams(const std::array<int, 3> &descriptors) { m_streams = descriptors; }
    /// Fails as start() does.
    void startInGroup(const QString &program, const QStringList &arguments);
    QString whyNotStarted() const;
    /// Deletes the object once the program has ended.
    void dismiss();

private:
    void cutLifeline();

    std::optional<std::array<int, 3>> m_streams;
    int m_lifeline = -1; ///< The guard of the group waits for this pipe to close.
};

} // namespace sightglass
