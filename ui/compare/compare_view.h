#pragma once

#include <QHash>
#include <QPointer>
#include <QWidget>

namespace sightglass {

class ComparePage;
class ThreadSession;
class Workspace;

/// The window's Compare view. It reads the current thread only when it is shown, and again once that has a
/// newer run.
class CompareView : public QWidget
{
    Q_OBJECT

public:
    explicit CompareView(Workspace &workspace);

    /// May be null.
    void setThread(ThreadSession *thread);
    /// Whenever the thread `rerun` is shown, side A becomes `original`. The notes are shown the first time.
    void noteRerun(qint64 original, qint64 rerun, const QStringList &notes);
    bool isWorking() const;

protected:
    void showEvent(QShowEvent *event) override;

private:
    struct Original {
        qint64 key = 0;
        QStringList notes;
    };

    void follow();

    Workspace &m_workspace;
    QPointer<ThreadSession> m_thread;
    ComparePage *m_page = nullptr;
    QHash<qint64, Original> m_originals; ///< By the key of the thread that ran it again.
    std::optional<std::tuple<qint64, size_t, bool>>
        m_presented; ///< The thread, its run, and whether that was running.
};

} // namespace sightglass
