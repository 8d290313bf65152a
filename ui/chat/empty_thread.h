#pragma once

#include "ui/widgets/notices.h"

namespace sightglass {

class ThreadSession;

/// Stands in for a transcript that has no rows, and says why or what to do.
class EmptyThread : public EmptyState
{
    Q_OBJECT

public:
    /// `listThreads` is offered for as long as it is visible.
    EmptyThread(const ThreadSession &thread, QAction *listThreads);

    void refresh();
    void showReadFailure(const QString &sentence);

private:
    const ThreadSession &m_thread;
    QString m_readFailure;
};

} // namespace sightglass
