#include "ui/chat/outbox.h"

#include "core/threads/thread_session.h"
#include "ui/chat/composer.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

namespace sightglass {
namespace {

constexpr int mostMessages = 8;

} // namespace

Outbox::Outbox(ThreadSession &thread, Composer &composer)
    : m_thread(thread)
    , m_composer(composer)
{
    setLayout(column({}, {}));
    hide();
    // Queued, since a command must not be given from within the thread's own signal.
    connect(&thread, &ThreadSession::statusChanged, this, &Outbox::sendNext, Qt::QueuedConnection);
}

Result<> Outbox::sendOrQueue(const UserMessage &message)
{
    if (!m_thread.isBusy() && m_messages.isEmpty())
        return m_thread.send(message);
    if (m_messages.size() == mostMessages)
        return Error{tr("%1 messages are queued already.").arg(mostMessages).toStdString()};
    if (m_messages.isEmpty())
        m_followsRun = m_thread.status() == ThreadStatus::Running || m_thread.summary().awaitsReply();
    m_messages.append(message);
    rebuild();
    return {};
}

void Outbox::sendNext()
{
    const ThreadStatus status = m_thread.status();
    m_followsRun = m_followsRun || status == ThreadStatus::Running;
    if (m_messages.isEmpty() || m_thread.isBusy() || status == ThreadStatus::NeedsApproval)
        return;
    if (m_followsRun && status != ThreadStatus::Idle) {
        giveAllBack();
    } else if (const Result<> sent = m_thread.send(m_messages.first()); !sent) {
        giveAllBack();
        m_composer.showRefusal(QString::fromStdString(sent.error().message));
    } else {
        m_followsRun = true;
        m_messages.removeFirst();
        rebuild();
    }
}

void Outbox::giveAllBack()
{
    while (!m_messages.isEmpty())
        m_composer.takeBack(m_messages.takeLast());
    rebuild();
}

void Outbox::rebuild()
{
    // One of its buttons may be what has brought this about.
    if (m_lines) {
        m_lines->hide();
        m_lines->deleteLater();
    }
    QBoxLayout *lines = column({}, {});
    for (int index = 0; index < m_messages.size(); ++index)
        lines->addLayout(lineFor(index));
    m_lines = widgetOf(lines);
    layout()->addWidget(m_lines);
    setVisible(!m_messages.isEmpty());
    emit changed();
}

QLayout *Outbox::lineFor(int index)
{
    constexpr int longestLine = 300;
    const UserMessage &message = m_messages[index];
    const QString text = message.text.left(longestLine).simplified();
    auto *words = new Label(Type::Interface, Color::Muted,
                            text.isEmpty() ? message.attachments.value(0).fileName : text);
    QAction *edit = makeAction(words, tr("Edit queued message"), {}, Icon::Pencil);
    QAction *remove = makeAction(words, tr("Remove queued message"), {}, Icon::X);
    connect(edit, &QAction::triggered, this, [this, index] {
        m_composer.takeBack(m_messages.takeAt(index));
        m_composer.setFocus();
        rebuild();
    });
    connect(remove, &QAction::triggered, this, [this, index] {
        m_messages.removeAt(index);
        m_composer.setFocus();
        rebuild();
    });
    return row({8, {14, 0, 6, 0}}, {new IconLabel(themedIcon(Icon::Clock, Color::Faint), 14),
                                    new Label(Type::Caption, Color::Faint, tr("Queued")), Grow{words},
                                    row({}, {iconButton(edit), iconButton(remove)})});
}

} // namespace sightglass
