#include "ui/chat/empty_thread.h"

#include "core/protocols/discovery.h"
#include "core/threads/thread_session.h"
#include "ui/chat/tap_address.h"
#include "ui/chat/thread_status.h"
#include "ui/theme/wording.h"
#include "ui/widgets/buttons.h"

namespace sightglass {
namespace {

constexpr qsizetype mostExamples = 5;
constexpr qsizetype longestExample = 72;
constexpr qsizetype longestDescription = 400;

QString shortened(const QString &text, qsizetype length)
{
    const QString line = text.simplified();
    return line.size() > length ? line.first(length) + u'…' : line;
}

} // namespace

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
        askForProfile(*connection);
        const QString host =
            hostText(m_profile.endpoint.isEmpty() ? *connection : Connection{.url = m_profile.endpoint});
        present(Icon::Message, Color::Faint,
                (m_wantsInput ? tr("Give %1 an input") : tr("Send a message to %1")).arg(connection->name),
                connection->command ? tr("It goes to the program %1.").arg(host)
                : m_profile.description.isEmpty()
                    ? tr("It goes to %1 and nowhere else.").arg(host)
                    : tr("%1\n\nMessages go to %2 and nowhere else.")
                          .arg(shortened(m_profile.description, longestDescription), host));
    } else if (!m_readFailure.isEmpty()) {
        present(Icon::CircleX, Color::Danger, m_readFailure);
    } else {
        present(Icon::File, Color::Faint,
                m_thread.isBusy() ? tr("Reading the file") : tr("This file has no messages"));
    }
}

void EmptyThread::setWantsInput(bool wants)
{
    m_wantsInput = wants;
    refresh();
}

void EmptyThread::showReadFailure(const QString &sentence)
{
    m_readFailure = sentence;
    refresh();
}

void EmptyThread::askForProfile(const Connection &connection)
{
    if (std::exchange(m_profileSource, connection.url) == connection.url)
        return;
    setProfile({});
    m_question = std::make_unique<QObject>();
    // A failure is told when a message is sent.
    describeAgent(connection, m_question.get(), [this](const Result<AgentProfile> &profile) {
        setProfile(profile ? *profile : AgentProfile());
        refresh();
    });
}

void EmptyThread::setProfile(const AgentProfile &profile)
{
    m_profile = profile;
    for (qsizetype index = m_examples.size(); index < std::min(profile.examples.size(), mostExamples);
         ++index) {
        offer(m_examples.emplace_back(makeAction(this, {})));
        connect(m_examples.back(), &QAction::triggered, this,
                [this, index] { emit exampleChosen(m_profile.examples.at(index)); });
    }
    for (qsizetype index = 0; index < m_examples.size(); ++index) {
        const QString example = profile.examples.value(index);
        m_examples[index]->setText(shortened(example, longestExample).replace(u'&', QStringLiteral("&&")));
        m_examples[index]->setToolTip(plainToolTip(example));
        m_examples[index]->setVisible(!example.isEmpty());
    }
}

} // namespace sightglass
