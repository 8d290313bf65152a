#pragma once

#include "ui/widgets/layout.h"

#include <QPointer>

namespace sightglass {

class Label;
class ThreadSession;

/// Whom the current thread talks to, and its figures.
class StatusBar : public Pane
{
    Q_OBJECT

public:
    StatusBar();

    void setThread(ThreadSession *thread);

private:
    void refresh();

    QPointer<ThreadSession> m_thread;
    Label *m_source;
    Label *m_contextUse;
    Label *m_figures;
};

} // namespace sightglass
