#pragma once

#include "ui/widgets/layout.h"

#include <QPointer>

class QToolButton;

namespace sightglass {

class AgentList;
class IconLabel;
class JsonView;
class Label;
class RunFacts;
class ThreadSession;

/// The current thread's run, shared state, agents and problems. It does no work while it is hidden.
class Inspector : public Pane
{
    Q_OBJECT

public:
    Inspector();

    void setThread(ThreadSession *thread);

signals:
    void problemsRequested();

protected:
    void showEvent(QShowEvent *event) override;

private:
    void refresh();
    void refreshState();
    void refreshAgents();
    void refreshProblems();

    QPointer<ThreadSession> m_thread;
    RunFacts *m_facts;
    JsonView *m_state;
    Label *m_noState;
    Label *m_changes;
    QToolButton *m_copyState;
    AgentList *m_agents;
    IconLabel *m_problemIcon;
    Label *m_problemCount;
    QToolButton *m_showProblems;
};

} // namespace sightglass
