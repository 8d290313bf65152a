#include "ui/chat/thread_actions.h"

#include "core/protocols/registry.h"
#include "core/workspace/rescue.h"
#include "core/workspace/workspace.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/confirmation.h"
#include "ui/widgets/file_choice.h"

namespace sightglass {

ThreadActions::ThreadActions(Workspace &workspace, QWidget *holder, QWidget *window)
    : QObject(holder)
    , m_workspace(workspace)
    , m_holder(holder)
    , m_window(window)
{
    ThreadIndex &threadIndex = workspace.threadIndex();
    QAction *rename = add(tr("Rename thread"), Qt::Key_F2, [this] { emit renameRequested(m_key); });
    m_pin = add({}, tr("Ctrl+Shift+P"),
                [this, &threadIndex] { threadIndex.setPinned(m_key, threadIndex.record(m_key).pin == 0); });
    m_moveUp = add(tr("Move pinned thread up"), tr("Alt+Shift+Up"),
                   [this, &threadIndex] { threadIndex.movePinned(m_key, -1); });
    m_moveDown = add(tr("Move pinned thread down"), tr("Alt+Shift+Down"),
                     [this, &threadIndex] { threadIndex.movePinned(m_key, 1); });
    m_archive = add({}, {}, [this, &threadIndex] {
        threadIndex.setArchived(m_key, !threadIndex.record(m_key).isArchived);
    });
    addSeparator();
    m_exportMarkdown =
        add(tr("Export as Markdown"), {}, [this] { exportAs(".md", &ThreadSession::saveMarkdown); });
    QAction *exportRecording = add(tr("Export as recording"), {},
                                   [this] { exportAs(".sightglass", &ThreadSession::saveRecording); });
    addSeparator();
    m_saveAsTest = add(tr("Save as test"), {}, [this] {
        emit showingRequested(m_key);
        emit savingAsTestRequested(m_key);
    });
    m_runAgain = add(tr("Run again and compare"), {}, [this] { emit rerunRequested(m_key); });
    addSeparator();
    m_close = add(tr("Close recording"), tr("Ctrl+W"), [this] { m_workspace.deleteThread(m_key); });
    QAction *remove = add(tr("Delete thread"), {}, [this] { confirmDeletion(); });
    m_ofStoredThread = {rename, m_pin, m_archive, exportRecording, remove};

    connect(&threadIndex, &ThreadIndex::changed, this, &ThreadActions::refresh);
    refresh();
}

void ThreadActions::setThread(ThreadKey key)
{
    m_key = key;
    refresh();
}

QAction *ThreadActions::add(const QString &text, const QKeySequence &keys, const std::function<void()> &run)
{
    QAction *action = makeAction(this, text, keys);
    m_holder->addAction(action);
    connect(action, &QAction::triggered, this, run);
    return action;
}

void ThreadActions::addSeparator()
{
    m_holder->addAction(QString())->setSeparator(true);
}

void ThreadActions::refresh()
{
    const ThreadRecord record = m_workspace.threadIndex().record(m_key);
    const QList<ThreadKey> pinned = record.pin > 0 ? m_workspace.threadIndex().pinned() : QList<ThreadKey>();
    for (QAction *action : std::as_const(m_ofStoredThread))
        action->setVisible(record.key > 0);
    m_pin->setText(record.pin > 0 ? tr("Unpin thread") : tr("Pin thread"));
    m_archive->setText(record.isArchived ? tr("Unarchive thread") : tr("Archive thread"));
    m_moveUp->setVisible(!pinned.isEmpty() && !pinned.startsWith(m_key));
    m_moveDown->setVisible(!pinned.isEmpty() && !pinned.endsWith(m_key));
    m_exportMarkdown->setVisible(record.key != 0);
    const Connection connection = m_workspace.connections().find(record.connectionId);
    const bool hasFreshThreads = !hasCapability(connection, Capability::UnaskedRuns);
    m_saveAsTest->setVisible(record.key != 0 && hasFreshThreads);
    m_runAgain->setVisible(record.key > 0 && hasFreshThreads && !connection.tapPort);
    m_close->setVisible(record.isFile());
}

// The dialogs outlive a menu, and with it this object.
void ThreadActions::exportAs(const QString &suffix, void (ThreadSession::*save)(const QString &))
{
    emit showingRequested(m_key);
    const QPointer<ThreadSession> thread = m_workspace.openThread(m_key);
    chooseFileToSave(m_window, tr("Export"), fileNameFor(thread->title()) + suffix,
                     [thread, save](const QString &path) {
                         if (thread)
                             (thread.data()->*save)(path);
                     });
}

void ThreadActions::confirmDeletion()
{
    const ThreadRecord record = m_workspace.threadIndex().record(m_key);
    QString consequence = tr("It is erased from this computer for good. A copy that the agent keeps stays, "
                             "and so do its decisions in the approval log.");
    if (record.status == ThreadStatus::Running)
        consequence += tr(" Its run is stopped.");
    confirmDestruction(m_window,
                       {.question = record.title.isEmpty() ? tr("Delete this thread?")
                                                           : tr("Delete “%1”?").arg(record.title),
                        .consequence = consequence,
                        .verb = tr("Delete"),
                        .option = tr("Erase what its decisions asked and answered")},
                       [&workspace = m_workspace, key = m_key](bool erasesDecisions) {
                           workspace.deleteThread(key, erasesDecisions ? Workspace::Decisions::EraseContent
                                                                       : Workspace::Decisions::Keep);
                       });
}

} // namespace sightglass
