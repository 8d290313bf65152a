#pragma once

#include "core/clients/server_discovery.h"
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
    /// In place of a message.
    void setWantsInput(bool wants);
    void showReadFailure(const QString &sentence);

signals:
    void exampleChosen(const QString &message);

private:
    void askForProfile(const Connection &connection);
    void setProfile(const AgentProfile &profile);

    const ThreadSession &m_thread;
    QString m_readFailure;
    QUrl m_profileSource;
    std::unique_ptr<QObject> m_question; ///< Deleting it abandons the request to the server.
    AgentProfile m_profile;
    QList<QAction *> m_examples;
    bool m_wantsInput = false;
};

} // namespace sightglass
