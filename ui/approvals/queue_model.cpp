#include "ui/approvals/queue_model.h"

#include "core/desk/pause_queue.h"
#include "core/net/http_stream.h"
#include "ui/approvals/parts.h"
#include "ui/requests/call_blocks.h"

namespace sightglass {
namespace {

QString searchTextOf(const Pause &pause)
{
    std::string text = pause.threadTitle + '\n' + pause.agentName.toStdString();
    for (const Question &question : pause.questions) {
        text += '\n' + question.prompt + '\n' + (question.details.exists() ? question.details.toText() : "");
        for (const Question::Action &action : question.actions)
            text += '\n' + action.name + '\n' + action.description + '\n' + action.arguments.toText();
    }
    return QString::fromStdString(text).toCaseFolded();
}

QString detailOf(const Pause &pause)
{
    const Question &first = pause.questions.front();
    if (pause.questions.size() == 1 && !first.prompt.empty())
        return lineOf(pause.threadTitle);
    if (const size_t count = blankDecisionsOn(pause).size(); count > 1)
        return QueueModel::tr("%1 requests, answered together").arg(count);
    return summaryOf(first.actions.empty() ? first.details : first.actions.front().arguments);
}

} // namespace

QueueModel::QueueModel(const PauseQueue &queue, Shows shows, QObject *parent)
    : CardModel(parent)
    , m_queue(queue)
    , m_shows(shows)
{
    connect(&queue, &PauseQueue::restored, this, &QueueModel::rebuild);
    connect(&queue, &PauseQueue::changed, this, &QueueModel::follow);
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
    const Pause *pause = m_queue.find(idAt(row));
    if (!pause)
        return {};
    const double now = currentTime();
    QStringList tools;
    for (const Question &question : pause->questions) {
        for (const Question::Action &action : question.actions)
            tools << lineOf(action.name);
    }
    CardEntry entry{.title = titleOf(*pause),
                    .detail = detailOf(*pause),
                    .tool = tools.isEmpty() ? tr("question") : tools.join(", "),
                    .source = pause->agentName,
                    .time = spanText(now - pause->askedAt),
                    .pill = pillOf(pause->delivery()),
                    .icon = tools.isEmpty() ? Icon::Message : Icon::ShieldAlert};
    if (m_shows == Shows::Expired)
        entry.pill = {tr("Expired"), Color::Danger, Icon::Clock};
    else if (const double deadline = pause->deadlineAfter(now); deadline > 0 && entry.pill.text.isEmpty())
        entry.pill = {tr("%1 left").arg(spanText(deadline - now)), Color::Warning, Icon::Clock};
    return entry;
}

std::optional<QueueModel::Place> QueueModel::placeOf(const Pause &pause, double now)
{
    if (!pause.isWaiting() || pause.hasExpired(now) != (m_shows == Shows::Expired)
        || (!m_connectionId.isEmpty() && pause.connectionId != m_connectionId))
        return {};
    if (!m_words.isEmpty()) {
        QString &text = m_texts[pause.id];
        if (text.isEmpty())
            text = searchTextOf(pause);
        if (!std::ranges::all_of(m_words, [&](const QString &word) { return text.contains(word); }))
            return {};
    }
    if (m_order != Order::Deadline)
        return Place{m_order == Order::NewestFirst ? -pause.askedAt : pause.askedAt, pause.id};
    const double deadline = pause.deadlineAfter(now);
    return Place{deadline > 0 ? deadline : std::numeric_limits<double>::max(), pause.id};
}

void QueueModel::rebuild()
{
    const double now = currentTime();
    beginResetModel();
    m_rows.clear();
    for (const auto &[id, pause] : m_queue.all()) {
        if (const std::optional<Place> place = placeOf(pause, now))
            m_rows.push_back(*place);
    }
    std::ranges::sort(m_rows);
    endResetModel();
}

void QueueModel::follow(PauseId id)
{
    m_texts.remove(id);
    const Pause *pause = m_queue.find(id);
    const std::optional<Place> place = pause ? placeOf(*pause, currentTime()) : std::nullopt;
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
