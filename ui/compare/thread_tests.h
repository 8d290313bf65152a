#pragma once

#include "core/store/thread_record.h"
#include "ui/widgets/background_work.h"

#include <QObject>

#include <memory>

namespace sightglass {

class ApprovalService;
class ThreadSession;
struct Script;

/// A whole thread as a regression test: "Save as test" and "Run again and compare".
class ThreadTests : public QObject
{
    Q_OBJECT

public:
    /// Dialogs are shown over `window`, which owns this.
    ThreadTests(ApprovalService &approvals, QWidget *window);

    void save(ThreadKey key);
    void runAgain(ThreadKey key);

signals:
    /// `notes` has a sentence on each failure, and on each thing that was left out.
    void ranAgain(sightglass::ThreadKey original, sightglass::ThreadKey rerun, const QStringList &notes);

private:
    using ScriptUser = std::function<void(ThreadSession &, const Script &)>;

    /// Says why under the title `refusal` if the branch that the thread shows is no test.
    void readScript(ThreadKey key, const QString &refusal, const ScriptUser &use);
    void saveTo(const QString &path, ThreadSession &thread, const Script &script);
    void start(ThreadSession &original, const Script &script);

    ApprovalService &m_approvals;
    QWidget *m_window;
    std::unique_ptr<QObject> m_reading; ///< The context of the one that is under way.
    BackgroundWork m_work;
};

} // namespace sightglass
