#pragma once

#include <QWidget>

namespace sightglass {

class DebugSession;
class Label;

/// Where a run has stopped, and the commands that go on from there. It is hidden at other times.
class BreakpointBar : public QWidget
{
    Q_OBJECT

public:
    explicit BreakpointBar(DebugSession &session);

    /// Does nothing unless the thread is at a breakpoint.
    void editState();

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void refresh();

    DebugSession &m_session;
    Label *m_sentence;
    QList<QAction *> m_commands;
};

} // namespace sightglass
