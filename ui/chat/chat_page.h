#pragma once

#include "core/clients/server_discovery.h"
#include "core/transcript/row.h"
#include "ui/chat/send_key.h"
#include "ui/requests/review.h"

#include <QTimer>
#include <QWidget>

class QStackedWidget;

namespace sightglass {

class Banner;
class Composer;
class EmptyThread;
class FindBar;
class Outbox;
class PageMemory;
class ProblemsView;
class RunControls;
class ServerThreadsView;
class ThreadSession;
class ThreadPersistence;
class TranscriptModel;
class TranscriptView;
namespace a2ui {
struct Action;
}
struct Answer;
struct UserMessage;

/// One thread. It lives as long as the thread is open.
class ChatPage : public QWidget
{
    Q_OBJECT

public:
    /// Must be made before the thread's first rows. A file has no `keeper`.
    ChatPage(ThreadSession &thread, ThreadPersistence *persistence);
    ~ChatPage() override;

    void setFoldsIntermediateText(bool folds);
    void setSendKey(SendKey key);
    /// Shows the transcript, and puts the focus where typing goes.
    void showConversation();
    void showProblems();
    /// Finds `text`, starting in that row, as soon as the row is there.
    void showHit(RowId row, const QString &text);
    void showRow(RowId row);
    /// Lists the server's threads, and becomes the one that is chosen. For a thread that is still empty.
    void showServerThreads();
    /// Becomes that thread of the server, or catches up with it, as soon as it is not busy.
    void loadFromServer(const QString &threadId);

signals:
    void reviewRequested(const sightglass::Review &review);
    void connectionEditRequested();
    void connectionRemovalRequested();
    /// `agent` is a Connection::agent of this thread's connection.
    void agentRequested(const QString &agent);
    /// The same, from the composer's picker.
    void agentChosen(const QString &agent);
    void settingsEdited(const sightglass::Json &settings);
    void serverThreadChosen(const sightglass::ServerThread &thread);
    void rowEventsRequested(sightglass::RowId row);
    void problemEventRequested(size_t index);

protected:
    void keyPressEvent(QKeyEvent *event) override;
    void showEvent(QShowEvent *event) override;

private:
    QWidget *makeConversation();
    void connectThread();
    void addReadingCommands();
    void addConnectionCommands();
    void offerAttempts();
    void showView(QWidget *view);
    void onceAtRest(const std::function<void()> &work);
    void refresh();
    void refreshEmptyState();
    void refreshRetryWait();
    void send(const UserMessage &message);
    void answer(const Answer &answer);
    void act(const a2ui::Action &action);
    void retry();
    void saveRecording();
    void showFailure(const QString &message);

    ThreadSession &m_thread;
    QAction *m_toggleProblems;
    QAction *m_save;
    QAction *m_listThreads;
    QAction *m_reload;
    QAction *m_editConnection;
    TranscriptModel *m_model;
    TranscriptView *m_transcript;
    EmptyThread *m_empty;
    Banner *m_banner;
    FindBar *m_findBar;
    QStackedWidget *m_views;
    QTimer m_retryCountdown;
    ProblemsView *m_problems = nullptr;
    ServerThreadsView *m_serverThreads = nullptr; ///< Made when first asked for.
    Composer *m_composer = nullptr; ///< Null for a file.
    Outbox *m_outbox = nullptr; ///< Likewise.
    RunControls *m_runControls = nullptr; ///< Likewise.
    std::unique_ptr<PageMemory> m_memory; ///< Likewise.
};

} // namespace sightglass
