#pragma once

#include "ui/widgets/layout.h"

class QToolButton;

namespace sightglass {

class Label;
class PillLabel;
class ThreadSession;
class Ticker;

/// A thread's title, what it is doing, and the commands that concern all of it.
class ChatHeader : public Pane
{
    Q_OBJECT

public:
    ChatHeader(const ThreadSession &thread, QAction *showProblems, QAction *saveRecording);

protected:
    void resizeEvent(QResizeEvent *event) override;
    void showEvent(QShowEvent *event) override;

private:
    void refresh();

    const ThreadSession &m_thread;
    Label *m_title;
    PillLabel *m_source;
    PillLabel *m_approvals;
    PillLabel *m_status;
    QToolButton *m_problems;
    QToolButton *m_save;
    Ticker *m_clock;
};

} // namespace sightglass
