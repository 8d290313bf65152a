#include "ui/compare/thread_tests.h"

#include "core/format_message.h"
#include "core/inbox/approval_service.h"
#include "core/regression/preparation.h"
#include "core/regression/rerun.h"
#include "core/workspace/rescue.h"
#include "core/workspace/workspace.h"
#include "ui/compare/test_dialog.h"
#include "ui/compare/thread_reading.h"
#include "ui/widgets/confirmation.h"
#include "ui/widgets/file_choice.h"

#include <QPointer>
#include <QWidget>

namespace sightglass {
namespace {

QStringList sentencesOf(const std::vector<std::string> &texts)
{
    QStringList sentences;
    for (const std::string &text : texts)
        sentences << QString::fromStdString(text);
    return sentences;
}

/// What the thread has answered, each of which may make the agent act again.
QStringList answeredIn(const Script &script)
{
    constexpr qsizetype mostListed = 5;
    constexpr qsizetype longestLine = 120;
    QStringList lines;
    for (const Script::Turn &turn : script.turns) {
        for (const RecordedAnswer &recorded : turn.answers) {
            for (const Subject &subject :
                 recorded.answer ? std::span(recorded.subjects) : std::span<const Subject>())
                lines << QString::fromStdString(subject.description()).simplified();
        }
    }
    for (QString &line : lines)
        line = "•  " + (line.size() > longestLine ? line.first(longestLine) + "…" : line);
    if (const qsizetype more = lines.size() - mostListed; more > 0)
        lines = lines.first(mostListed) << ThreadTests::tr("and %1 more").arg(more);
    return lines;
}

} // namespace

ThreadTests::ThreadTests(ApprovalService &approvals, QWidget *window)
    : QObject(window)
    , m_approvals(approvals)
    , m_window(window)
{
}

void ThreadTests::save(ThreadKey key)
{
    readScript(key, tr("This thread cannot be a test"), [this](ThreadSession &thread, const Script &script) {
        chooseFileToSave(m_window, tr("Save as test"), fileNameFor(thread.title()) + ".sightglass",
                         [this, kept = QPointer(&thread), script](const QString &path) {
                             if (kept)
                                 saveTo(path, *kept, script);
                         });
    });
}

void ThreadTests::runAgain(ThreadKey key)
{
    const QString refusal = tr("This thread cannot be run again");
    readScript(key, refusal, [this, refusal](ThreadSession &thread, const Script &recorded) {
        if (const QString reason = thread.whyReadOnly(); !reason.isEmpty())
            return showTestDialog(m_window, refusal, reason);
        std::span<const Answer> none;
        const Result<Script> script = prepared(recorded, *thread.connection(), none);
        if (!script)
            return showTestDialog(m_window, refusal, QString::fromStdString(script.error().message));
        const QStringList answered = answeredIn(*script);
        if (answered.isEmpty())
            return start(thread, *script);
        confirmDestruction(
            m_window, tr("Send this thread's answers again?"),
            tr("If the agent makes the very same requests in the new thread, it gets the same answers, "
               "and does again what was approved. Any other request waits for you.")
                + "\n\n" + answered.join('\n'),
            tr("Run again"), [this, kept = QPointer(&thread), script = *script] {
                if (kept)
                    start(*kept, script);
            });
    });
}

void ThreadTests::readScript(ThreadKey key, const QString &refusal, const ScriptUser &use)
{
    const QPointer<ThreadSession> thread = m_approvals.workspace().openThread(key);
    if (!thread)
        return;
    if (thread->summary().isRunning())
        return showTestDialog(m_window, refusal, tr("The agent is still working. Wait for it, or stop it."));
    m_reading = std::make_unique<QObject>();
    readOnceLoaded(*thread, m_reading.get(), [=, this](const Recording &recording, size_t shownRun) {
        m_work.start(
            [recording, shownRun] {
                return shownRun > 0 ? scriptOf(recording, shownRun)
                                    : Error{formatMessage(tr("Nothing has been said in it yet."))};
            },
            [=, this](const Result<Script> &script) {
                if (!script)
                    showTestDialog(m_window, refusal, QString::fromStdString(script.error().message));
                else if (thread)
                    use(*thread, *script);
            });
    });
}

void ThreadTests::saveTo(const QString &path, ThreadSession &thread, const Script &script)
{
    const QString run = script.isNewest ? QString() : QString::fromStdString(thread.summary().run.id);
    const QString command = testCommandFor(path, thread.connection(), run);
    QStringList notes{
        tr("This command holds the conversation again in a fresh thread, and fails if it goes differently.")};
    if (command.contains("***"))
        notes << tr("Put your secrets in place of ***.");
    notes << sentencesOf(script.omissions);
    // The thread's page shows why a file could not be written.
    auto *saving = new QObject(&thread);
    connect(&thread, &ThreadSession::failed, saving, &QObject::deleteLater);
    connect(&thread, &ThreadSession::saved, saving, [=, this] {
        saving->deleteLater();
        showTestDialog(m_window, tr("The test is saved"), notes.join(' '), command);
    });
    thread.saveRecording(path);
}

void ThreadTests::start(ThreadSession &original, const Script &script)
{
    Workspace &workspace = m_approvals.workspace();
    // Showing the new thread may close this one.
    const Connection connection = *original.connection();
    const QString title = tr("%1 (again)").arg(original.title());
    const ThreadKey originalKey = original.key();
    ThreadSession *thread = workspace.newThread(connection);
    workspace.setSettings(thread->key(), connection.settings);
    workspace.threadIndex().rename(thread->key(), title);

    auto *rerun = new Rerun(*thread, script);
    m_approvals.leaveTo(rerun, thread->key());
    connect(rerun, &Rerun::finished, this,
            [this, rerun, originalKey, key = thread->key(),
             omissions = script.omissions](const RerunResult &result) {
                rerun->deleteLater();
                emit ranAgain(originalKey, key, sentencesOf(result.failures) + sentencesOf(omissions));
            });
}

} // namespace sightglass
