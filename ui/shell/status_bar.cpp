#include "ui/shell/status_bar.h"

#include "core/protocols/registry.h"
#include "core/threads/thread_session.h"
#include "ui/chat/session_wording.h"
#include "ui/chat/thread_status.h"
#include "ui/theme/wording.h"
#include "ui/widgets/labels.h"

namespace sightglass {
namespace {

QString joined(QStringList parts)
{
    parts.removeAll(QString());
    return parts.join("  ·  ");
}

QString sourceText(const ThreadSession &thread)
{
    if (const Connection *connection = thread.connection())
        return joined({connection->name, protocolTitle(connection->protocol), hostText(*connection)});
    const QString protocol = QString::fromStdString(thread.summary().protocol);
    return joined({StatusBar::tr("Recording"), protocol.isEmpty() ? QString() : protocolTitle(protocol)});
}

QString figuresText(const Summary &summary)
{
    QStringList parts{countText(qint64(summary.eventCount), Noun::Event)};
    if (const Run &run = summary.run; run.startedAt > 0 && run.firstTextAt > 0)
        parts << StatusBar::tr("first token %1").arg(durationText(run.firstTextAt - run.startedAt));
    const Usage &usage = summary.threadUsage;
    if (usage.totalTokens)
        parts << countText(*usage.totalTokens, Noun::Token);
    else if (usage.inputTokens && usage.outputTokens)
        parts << countText(*usage.inputTokens + *usage.outputTokens, Noun::Token);
    return joined(parts);
}

} // namespace

StatusBar::StatusBar()
    : Pane(Color::Chrome, Qt::TopEdge)
    , m_source(new Label(Type::Caption, Color::Muted))
    , m_contextUse(new Label(Type::Caption, Color::Muted))
    , m_figures(new Label(Type::Caption, Color::Faint))
{
    constexpr int barHeight = 26;
    setZoomedHeight(this, barHeight);
    m_contextUse->setObjectName("contextUse");
    setLayout(row({16, {20, 1, 20, 0}}, {Grow{m_source}, m_contextUse, m_figures}));
    refresh();
}

void StatusBar::setThread(ThreadSession *thread)
{
    if (m_thread)
        m_thread->disconnect(this);
    m_thread = thread;
    if (thread)
        connect(thread, &ThreadSession::statusChanged, this, &StatusBar::refresh);
    refresh();
}

void StatusBar::refresh()
{
    m_source->setText(m_thread ? sourceText(*m_thread) : "Sightglass " SIGHTGLASS_VERSION);
    m_figures->setText(m_thread ? figuresText(m_thread->summary()) : QString());

    constexpr int nearlyFull = 80;
    const auto use = extension::fromValue<extension::ContextUse>(
        m_thread ? m_thread->summary().session.contextUse : Json());
    const std::optional<int> percent = percentUsed(use);
    m_contextUse->showText(joined({percent ? tr("%1% of context").arg(*percent) : QString(),
                                   costText(m_thread ? m_thread->summary().threadUsage.cost : Cost())}));
    m_contextUse->setColor(percent >= nearlyFull ? Color::Warning : Color::Muted);
}

} // namespace sightglass
