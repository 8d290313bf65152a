#pragma once

#include <QWidget>

class QStackedWidget;

namespace sightglass {

class Banner;
class Composer;
class EmptyState;
class ProblemsView;
class ServerThreadsView;
class Thread;
class TranscriptModel;
class TranscriptView;
struct Answer;
struct ServerThread;
struct UserMessage;

/// One thread. It lives as long as the thread is open, so its scroll position, selection and draft do too.
class ChatPage : public QWidget
{
    Q_OBJECT

public:
    /// Must be made before the thread's first rows.
    explicit ChatPage(Thread &thread);
    ~ChatPage() override;

    void setFoldsIntermediateText(bool folds);
    /// Shows the transcript, and puts the focus where typing goes.
    void showConversation();
    void showProblems();
    /// Lists the server's threads, and becomes the one that is chosen. For a thread that is still empty.
    void showServerThreads();

signals:
    void connectionEditRequested();

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    QWidget *makeConversation();
    void connectThread();
    void offerAttempts();
    void showView(QWidget *view);
    void openServerThread(const ServerThread &chosen);
    void refresh();
    void refreshEmptyState();
    void send(const UserMessage &message);
    void answer(const Answer &answer);
    void retry();
    void saveRecording();
    void showFailure(const QString &message);

    Thread &m_thread;
    QAction *m_toggleProblems;
    QAction *m_save;
    QAction *m_listThreads;
    TranscriptModel *m_model;
    TranscriptView *m_transcript;
    EmptyState *m_empty;
    Banner *m_banner;
    QStackedWidget *m_views;
    ProblemsView *m_problems = nullptr;
    ServerThreadsView *m_serverThreads = nullptr; ///< Made when first asked for.
    Composer *m_composer = nullptr; ///< Null for a file.
    QString m_readFailure;
};

} // namespace sightglass
