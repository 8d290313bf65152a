#include "ui/approvals/queue_model.h"

#include "core/inbox/approval_queue.h"
#include "core/journal/clock.h"
#include "ui/approvals/parts.h"
#include "ui/requests/call_blocks.h"
#include "ui/requests/call_heading.h"

namespace sightglass {
namespace {

QString searchTextOf(const PendingApproval &pending)
{
    std::string text = pending.threadTitle + '\n' + pending.agentName.toStdString();
    for (const Question &question : pending.questions) {
        text += '\n' + question.prompt + '\n' + (question.details.exists() ? question.details.toText() : "");
        for (const Question::Action &action : question.actions)
            text += '\n' + action.name + '\n' + action.description + '\n' + action.facts.title + '\n'
                  + action.arguments.toText();
    }
    return QString::fromStdString(text).toCaseFolded();
}

QString detailOf(const PendingApproval &pending)
{
    const Question &first = pending.questions.front();
    if (pending.questions.size() == 1 && !first.prompt.empty())
        return lineOf(pending.threadTitle);
    if (const size_t count = blankDecisionsOn(pending).size(); count > 1)
        return QueueModel::tr("%1 requests, answered together").arg(count);
    if (!first.actions.empty()) {
        if (const CallHeading call = headingOf(first.actions[0].name, first.actions[0].facts);
            !call.subject.isEmpty())
            return call.text();
    }
    return summaryOf(first.actions.empty() ? first.details : first.actions.front().arguments);
}

} // namespace

QueueModel::QueueModel(const ApprovalQueue &queue, Shows shows, QObject *parent)
    : CardModel(parent)
    , m_queue(queue)
    , m_shows(shows)
{
    connect(&queue, &ApprovalQueue::restored, this, &QueueModel::rebuild);
    connect(&queue, &ApprovalQueue::changed, this, &QueueModel::follow);
    rebuild();
}

void QueueModel::setOrder(Order order)
{
    m_order = order;
    rebuild();
}

void QueueModel::setFilter(const LogFilter &filter)
{
    m_connectionId = filter.connectionId;
    m_words = filter.words.toCaseFolded().simplified().split(u' ', Qt::SkipEmptyParts);
    rebuild();
}

CardEntry QueueModel::entryAt(int row) const
{
    // The queue forgets a pause just before its row goes.
    const PendingApproval *pending = m_queue.find(idAt(row));
    if (!pending)
        return {};
    const double now = currentTime();
    QStringList tools;
    for (const Question &question : pending->questions) {
        for (const Question::Action &action : question.actions)
            tools << lineOf(action.name);
    }
    CardEntry entry{.title = titleOf(*pending),
                    .detail = detailOf(*pending),
                    .tool = tools.isEmpty() ? tr("question") : tools.join(", "),
                    .source = pending->agentName,
                    .time = spanText(now - pending->askedAt),
                    .pill = pillOf(pending->delivery()),
                    .icon = tools.isEmpty() ? Icon::Message : Icon::ShieldAlert};
    if (pending->questions.front().kind == Question::Kind::Breakpoint) {
        entry.tool = tr("breakpoint");
        entry.icon = Icon::Pause;
    }
    if (m_shows == Shows::Expired)
        entry.pill = {tr("Expired"), Color::Danger, Icon::Clock};
    else if (const double deadline = pending->deadlineAfter(now); deadline > 0 && entry.pill.text.isEmpty())
        entry.pill = {tr("%1 left").arg(spanText(deadline - now)), Color::Warning, Icon::Clock};
    return entry;
}

std::optional<QueueModel::Place> QueueModel::placeOf(const PendingApproval &pending, double now)
{
    if (!pending.isWaiting() || pending.hasExpired(now) != (m_shows == Shows::Expired)
        || (!m_connectionId.isEmpty() && pending.connectionId != m_connectionId))
        return {};
    if (!m_words.isEmpty()) {
        QString &text = m_texts[pending.id];
        if (text.isEmpty())
            text = searchTextOf(pending);
        if (!std::ranges::all_of(m_words, [&](const QString &word) { return text.contains(word); }))
            return {};
    }
    if (m_order != Order::Deadline)
        return Place{m_order == Order::NewestFirst ? -pending.askedAt : pending.askedAt, pending.id};
    const double deadline = pending.deadlineAfter(now);
    return Place{deadline > 0 ? deadline : std::numeric_limits<double>::max(), pending.id};
}

void QueueModel::rebuild()
{
    const double now = currentTime();
    beginResetModel();
    m_rows.clear();
    for (const auto &[id, pending] : m_queue.all()) {
        if (const std::optional<Place> place = placeOf(pending, now))
            m_rows.push_back(*place);
    }
    std::ranges::sort(m_rows);
    endResetModel();
}

void QueueModel::follow(ApprovalId id)
{
    m_texts.remove(id);
    const PendingApproval *pending = m_queue.find(id);
    const std::optional<Place> place = pending ? placeOf(*pending, currentTime()) : std::nullopt;
    const int former = rowOf(id);
    if (former >= 0 && m_rows[former] == place) {
        emit dataChanged(index(former), index(former));
        return;
    }
    if (former >= 0) {
        beginRemoveRows({}, former, former);
        m_rows.erase(m_rows.begin() + former);
        endRemoveRows();
    }
    if (place) {
        const int row = int(std::ranges::lower_bound(m_rows, *place) - m_rows.begin());
        beginInsertRows({}, row, row);
        m_rows.insert(m_rows.begin() + row, *place);
        endInsertRows();
    }
}

} // namespace sightglass
