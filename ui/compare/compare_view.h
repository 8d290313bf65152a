#pragma once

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
    bool isWorking() const;

protected:
    void showEvent(QShowEvent *event) override;

private:
    void follow();

    Workspace &m_workspace;
    QPointer<ThreadSession> m_thread;
    ComparePage *m_page = nullptr;
    std::optional<std::tuple<qint64, size_t, bool>>
        m_presented; ///< The thread, its run, and whether that was running.
};

} // namespace sightglass
