#include "ui/chat/thread_status.h"

#include "core/threads/thread_session.h"
#include "ui/theme/wording.h"

namespace sightglass {

Pill pillOf(ThreadStatus status)
{
    switch (status) {
    case ThreadStatus::Loading:
        return {QObject::tr("Loading"), Color::Accent};
    case ThreadStatus::Running:
        return {QObject::tr("Running"), Color::Accent};
    case ThreadStatus::NeedsApproval:
        return {QObject::tr("Needs approval"), Color::Warning, Icon::ShieldAlert};
    case ThreadStatus::Paused:
        return {QObject::tr("Paused"), Color::Warning, Icon::Pause};
    case ThreadStatus::Failed:
        return {QObject::tr("Failed"), Color::Danger, Icon::CircleX};
    case ThreadStatus::CutShort:
        return {QObject::tr("Cut short"), Color::Warning, Icon::TriangleAlert};
    case ThreadStatus::Stopped:
        return {QObject::tr("Stopped"), Color::Muted, Icon::CircleStop};
    case ThreadStatus::Disconnected:
        return {QObject::tr("Disconnected"), Color::Warning, Icon::Plug};
    case ThreadStatus::Idle:
        break;
    }
    return {};
}

QString runningText(const Summary &summary, double now)
{
    constexpr double quietAfter = 5000;
    if (!summary.isRunning() || summary.run.startedAt == 0)
        return QObject::tr("Running");
    // Tenths of a second from the start: milliseconds would flicker.
    const double elapsed = std::max(0.0, now - summary.run.startedAt);
    QString text =
        QObject::tr("Running %1")
            .arg(elapsed < 1000 ? QString::asprintf("%.1f s", elapsed / 1000) : durationText(elapsed));
    if (const double quiet = now - summary.lastHeardAt; quiet >= quietAfter)
        text += QObject::tr(" · quiet for %1").arg(durationText(quiet));
    return text;
}

QString agentName(const ThreadSession &thread)
{
    return thread.connection() ? thread.connection()->name : QObject::tr("Recorded agent");
}

QStringList thinkingAgents(const ThreadSession &thread)
{
    const bool isStill = thread.status() == ThreadStatus::Disconnected || thread.isReconnecting()
                      || thread.summary().awaitsReply();
    return isStill ? QStringList() : thread.activeAgents();
}

QString thinkingText(const ThreadSession &thread)
{
    QStringList names = thinkingAgents(thread);
    // Its subagents have rows that say so.
    if (names.contains(QString()))
        names = {agentName(thread)};
    if (names.size() > 1)
        return QObject::tr("%1 are thinking").arg(QLocale(QLocale::English).createSeparatedList(names));
    return names.isEmpty() ? QString() : QObject::tr("%1 is thinking").arg(names.first());
}

QString hostText(const Connection &connection)
{
    if (connection.command)
        return QString::fromStdString(addressOf(connection));
    if (connection.url.isLocalFile())
        return connection.url.toLocalFile();
    return connection.url.adjusted(QUrl::RemoveUserInfo).authority();
}

int problemCount(const Summary &summary)
{
    return int(std::ranges::count(summary.problems, false, &Problem::isLint));
}

QString problemCountText(const Summary &summary)
{
    const int count = problemCount(summary);
    return count == 0 ? QObject::tr("No problems") : countText(count, Noun::Problem);
}

} // namespace sightglass
