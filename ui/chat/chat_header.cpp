#include "ui/chat/chat_header.h"

#include "core/threads/thread_session.h"
#include "ui/chat/session_wording.h"
#include "ui/chat/thread_status.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/ticker.h"

#include <QDateTime>

namespace sightglass {
namespace {

Pill sourcePill(const Connection *connection)
{
    if (!connection)
        return {ChatHeader::tr("Read-only"), Color::Muted, Icon::Lock};
    if (connection->tapPort)
        return {ChatHeader::tr("Tap"), Color::Muted, Icon::Lock};
    return connection->isScripted ? Pill{ChatHeader::tr("Scripted demo"), Color::Reasoning} : Pill{};
}

} // namespace

ChatHeader::ChatHeader(const ThreadSession &thread, QAction *showProblems, QAction *saveRecording)
    : Pane(Color::Canvas, Qt::BottomEdge)
    , m_thread(thread)
    , m_title(new Label(Type::PaneTitle, Color::Text))
    , m_source(new PillLabel)
    , m_approvals(new PillLabel)
    , m_status(new PillLabel)
    , m_problems(textButton(showProblems, ButtonKind::Quiet))
    , m_save(textButton(saveRecording, ButtonKind::Outlined))
    , m_clock(new Ticker(this, std::chrono::milliseconds(100)))
{
    m_title->setObjectName("title");
    m_approvals->setObjectName("approvalsWarning");
    m_status->setObjectName("status");
    setLayout(
        row({8, {24, 0, 16, 0}}, {m_title, m_source, m_approvals, m_status, Stretch{}, m_problems, m_save}));
    setZoomedHeight(this, metrics::paneHeaderHeight);
    m_save->setVisible(thread.connection() != nullptr);
    connect(&thread, &ThreadSession::statusChanged, this, &ChatHeader::refresh);
    connect(m_clock, &Ticker::ticked, this, &ChatHeader::refresh);
    refresh();
}

void ChatHeader::resizeEvent(QResizeEvent *)
{
    constexpr int roomForWords = 720;
    m_save->setToolButtonStyle(width() < theme().px(roomForWords) ? Qt::ToolButtonIconOnly
                                                                  : Qt::ToolButtonTextBesideIcon);
}

void ChatHeader::showEvent(QShowEvent *)
{
    refresh();
}

void ChatHeader::refresh()
{
    const Summary &summary = m_thread.summary();
    const ThreadStatus status = m_thread.status();
    Pill pill = pillOf(status);
    if (status == ThreadStatus::Running)
        pill.text = runningText(summary, double(QDateTime::currentMSecsSinceEpoch()));
    if (m_thread.isReconnecting())
        pill = {tr("Reconnecting"), Color::Warning, Icon::Plug};
    m_status->setPill(pill);
    m_clock->setWanted(status == ThreadStatus::Running);
    m_title->setText(m_thread.title());
    m_source->setPill(sourcePill(m_thread.connection()));
    m_approvals->setPill({approvalsWarningOf(summary.session), Color::Danger, Icon::TriangleAlert});

    m_problems->defaultAction()->setIconText(problemCountText(summary));
    m_problems->setVisible(problemCount(summary) > 0);
}

} // namespace sightglass
