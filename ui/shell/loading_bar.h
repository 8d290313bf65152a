#pragma once

#include "ui/widgets/layout.h"

#include <QPointer>
#include <QTimer>

class QProgressBar;

namespace sightglass {

class Label;
class ThreadSession;
class Workspace;

/// How far a file has been read, and a way to give it up. It appears only once a load has taken a while.
class LoadingBar : public Pane
{
    Q_OBJECT

public:
    explicit LoadingBar(Workspace &workspace);

    void setThread(ThreadSession *thread);

private:
    bool isLoading() const;
    void refresh();

    QPointer<ThreadSession> m_thread;
    Label *m_name;
    QProgressBar *m_progress;
    QTimer m_patience;
};

} // namespace sightglass
