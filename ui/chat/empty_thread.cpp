#include "ui/chat/empty_thread.h"

#include "core/threads/thread_session.h"
#include "ui/chat/tap_address.h"
#include "ui/chat/thread_status.h"
#include "ui/widgets/buttons.h"

namespace sightglass {

EmptyThread::EmptyThread(const ThreadSession &thread, QAction *listThreads)
    : m_thread(thread)
{
    if (thread.isTapped()) {
        QAction *copy = makeAction(this, tr("Copy the address"));
        connect(copy, &QAction::triggered, &thread, [&thread] { copyTapAddress(*thread.connection()); });
        offer(copy);
    } else {
        offer(listThreads);
    }
}

void EmptyThread::refresh()
{
    const Connection *connection = m_thread.connection();
    const bool takesMessages =
        m_thread.whyReadOnly().isEmpty() && m_thread.status() != ThreadStatus::Disconnected;
    if (connection && m_thread.status() == ThreadStatus::Loading) {
        present(Icon::Message, Color::Faint, tr("Loading the thread"));
    } else if (m_thread.has(Capability::UnaskedRuns) && !takesMessages) {
        present(Icon::Message, Color::Faint, tr("Nothing has been heard from %1").arg(connection->name));
    } else if (m_thread.isTapped()) {
        present(Icon::Plug, Color::Faint, tr("Point your app at %1").arg(tapAddressOf(*connection)),
                tr("What it sends goes on to %1. Its next conversation shows here, and each further one in a "
                   "thread of its own.")
                    .arg(hostText(*connection)));
    } else if (connection) {
        present(
            Icon::Message, Color::Faint, tr("Send a message to %1").arg(connection->name),
            (connection->command ? tr("It goes to the program %1.") : tr("It goes to %1 and nowhere else."))
                .arg(hostText(*connection)));
    } else if (!m_readFailure.isEmpty()) {
        present(Icon::CircleX, Color::Danger, m_readFailure);
    } else {
        present(Icon::File, Color::Faint,
                m_thread.isBusy() ? tr("Reading the file") : tr("This file has no messages"));
    }
}

void EmptyThread::showReadFailure(const QString &sentence)
{
    m_readFailure = sentence;
    refresh();
}

} // namespace sightglass
