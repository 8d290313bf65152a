#pragma once

#include <QWidget>

class QStackedWidget;

namespace sightglass {

class Banner;
class Composer;
class EmptyState;
class ProblemsView;
class Thread;
class TranscriptModel;
class TranscriptView;
struct Answer;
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

signals:
    void connectionEditRequested();

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    QWidget *makeConversation();
    void connectThread();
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
    TranscriptModel *m_model;
    TranscriptView *m_transcript;
    EmptyState *m_empty;
    Banner *m_banner;
    QStackedWidget *m_views;
    ProblemsView *m_problems = nullptr;
    Composer *m_composer = nullptr; ///< Null for a file.
    QString m_readFailure;
};

} // namespace sightglass
