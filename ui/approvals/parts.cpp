#include "ui/approvals/parts.h"

#include "core/inbox/pending_approval.h"

#include <QDateTime>

namespace sightglass {

Card::Card(QLayout *content)
{
    setLayout(content);
}

void Card::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    paintCard(painter, rect());
}

Label *heading(const QString &text)
{
    return new Label(Type::CaptionStrong, Color::Faint, text);
}

QWidget *headerPane(QLayout *content)
{
    auto *pane = new Pane(Color::Canvas, Qt::BottomEdge, content);
    setZoomedHeight(pane, metrics::paneHeaderHeight);
    return pane;
}

QString titleOf(const PendingApproval &pending)
{
    const Question &first = pending.questions.front();
    if (pending.questions.size() == 1 && !first.prompt.empty())
        return lineOfMarkdown(first.prompt);
    return pending.threadTitle.empty() ? QObject::tr("Untitled thread") : lineOf(pending.threadTitle);
}

QString titleOf(const Decision &decision)
{
    return decision.threadTitle.empty() ? lineOfMarkdown(decision.prompt) : lineOf(decision.threadTitle);
}

QString spanText(double milliseconds)
{
    const auto minutes = qint64(std::clamp(milliseconds, 0.0, 1e15) / 60'000);
    if (minutes < 60)
        return minutes == 0 ? QObject::tr("< 1 min") : QObject::tr("%1 min").arg(minutes);
    return minutes < 48 * 60 ? QObject::tr("%1 h").arg(minutes / 60)
                             : QObject::tr("%1 d").arg(minutes / (24 * 60));
}

QString momentText(double unixMilliseconds)
{
    const QDateTime time = QDateTime::fromMSecsSinceEpoch(qint64(unixMilliseconds));
    return QLocale().toString(time, time.date() == QDate::currentDate() ? u"HH:mm:ss" : u"d MMM yyyy, HH:mm");
}

Pill pillOf(DeliveryStage delivery)
{
    switch (delivery) {
    case DeliveryStage::None:
        break;
    case DeliveryStage::Saved:
    case DeliveryStage::Sending:
        return {QObject::tr("Sending"), Color::Accent, Icon::ArrowUp};
    case DeliveryStage::Accepted:
        return {QObject::tr("Delivered, running"), Color::Accent, Icon::Play};
    case DeliveryStage::Done:
        return {QObject::tr("Done"), Color::Success, Icon::Check};
    case DeliveryStage::NotSent:
        return {QObject::tr("Not sent"), Color::Danger, Icon::CircleX};
    case DeliveryStage::Unknown:
        return {QObject::tr("Sent, result unknown"), Color::Reasoning, Icon::TriangleAlert};
    case DeliveryStage::Failed:
        return {QObject::tr("Sent, run failed"), Color::Danger, Icon::TriangleAlert};
    case DeliveryStage::Elsewhere:
        return {QObject::tr("Settled elsewhere"), Color::Tool, Icon::Info};
    }
    return {};
}

Pill pillOf(const std::optional<Choice> &choice)
{
    switch (choice ? choice->kind : Choice::Kind::Dismiss) {
    case Choice::Kind::Approve:
        return {QObject::tr("Approved"), Color::Success, Icon::CircleCheck};
    case Choice::Kind::Edit:
        return {QObject::tr("Edited"), Color::Success, Icon::Pencil};
    case Choice::Kind::Reject:
        return {QObject::tr("Rejected"), Color::Danger, Icon::CircleX};
    case Choice::Kind::Respond:
        return {QObject::tr("Answered"), Color::Accent, Icon::Message};
    case Choice::Kind::Continue:
        return {QObject::tr("Continued"), Color::Accent, Icon::Play};
    case Choice::Kind::Step:
        return {QObject::tr("Stepped"), Color::Accent, Icon::CornerDownRight};
    case Choice::Kind::Dismiss:
        break;
    }
    return {choice ? QObject::tr("Dismissed") : QObject::tr("Not answered here"), Color::Tool,
            Icon::CircleDashed};
}

} // namespace sightglass
