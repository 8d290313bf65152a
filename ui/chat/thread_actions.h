#pragma once

#include "core/store/thread_record.h"

#include <QObject>

class QAction;
class QWidget;

namespace sightglass {

class ThreadSession;
class Workspace;

/// What can be done to a thread as a whole. One set follows the current thread; a row's menu has its own.
class ThreadActions : public QObject
{
    Q_OBJECT

public:
    /// The actions are added to `holder`, which owns them. Questions are asked over `window`.
    ThreadActions(Workspace &workspace, QWidget *holder, QWidget *window);

    /// 0 hides them all.
    void setThread(ThreadKey key);

signals:
    void renameRequested(sightglass::ThreadKey key);
    /// Its page is where the outcome of an export is shown.
    void showingRequested(sightglass::ThreadKey key);
    void savingAsTestRequested(sightglass::ThreadKey key);
    void rerunRequested(sightglass::ThreadKey key);

private:
    QAction *add(const QString &text, const QKeySequence &keys, const std::function<void()> &run);
    void addSeparator();
    void refresh();
    void exportAs(const QString &suffix, void (ThreadSession::*save)(const QString &));
    void confirmDeletion();

    Workspace &m_workspace;
    QWidget *m_holder;
    QWidget *m_window;
    ThreadKey m_key = 0;
    QList<QAction *> m_ofStoredThread;
    QAction *m_pin;
    QAction *m_moveUp;
    QAction *m_moveDown;
    QAction *m_archive;
    QAction *m_exportMarkdown;
    QAction *m_saveAsTest;
    QAction *m_runAgain;
    QAction *m_close;
};

} // namespace sightglass
