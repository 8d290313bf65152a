#include "ui/approvals/log_model.h"

#include "core/inbox/approval_service.h"
#include "core/inbox/decision_log.h"
#include "core/workspace/workspace.h"
#include "ui/approvals/parts.h"

namespace sightglass {

LogModel::LogModel(ApprovalService &approvals, QObject *parent)
    : CardModel(parent)
    , m_approvals(approvals)
{
    connect(&approvals.queue(), &ApprovalQueue::decisionChanged, this, &LogModel::follow);
    connect(&approvals, &ApprovalService::decisionsErased, this, [this] {
        if (m_filter)
            setFilter(*m_filter);
    });
}

void LogModel::setFilter(const LogFilter &filter)
{
    m_filter = filter;
    m_isStale = m_isReading;
    if (!m_isReading)
        read(INT64_MAX);
}

CardEntry LogModel::entryAt(int row) const
{
    const Decision &decision = m_rows[row];
    const Pill verdict = pillOf(decision.choice);
    const QString author = !decision.rule.empty() ? tr("a rule")
                         : decision.overruledRule.empty()
                             ? lineOf(decision.person)
                             : tr("%1, overruling a rule").arg(lineOf(decision.person));
    return {.title = titleOf(decision),
            .detail = decision.choice ? tr("%1 by %2").arg(verdict.text, author) : lineOf(decision.detail),
            .tool = decision.tool.empty() ? tr("question") : lineOf(decision.tool),
            .source = lineOf(decision.agent),
            .time = momentText(double(decision.at)),
            .pill = pillOf(decision.delivery),
            .icon = *verdict.icon,
            .hue = verdict.hue};
}

bool LogModel::canFetchMore(const QModelIndex &parent) const
{
    return !parent.isValid() && m_hasMore && !m_isReading;
}

void LogModel::fetchMore(const QModelIndex &parent)
{
    if (canFetchMore(parent))
        read(m_rows.back().id);
}

// One read at a time, so that fast typing cannot queue up a search for every key.
void LogModel::read(int64_t before)
{
    m_isReading = true;
    readLogPage(m_approvals.workspace().store(), *m_filter, before, this,
                [this, before](Result<std::vector<Decision>> page) {
                    m_isReading = false;
                    if (std::exchange(m_isStale, false))
                        read(INT64_MAX);
                    else if (page)
                        take(std::move(*page), before == INT64_MAX);
                    else
                        emit failed(QString::fromStdString(page.error().message));
                });
}

void LogModel::take(std::vector<Decision> page, bool replaces)
{
    m_hasMore = page.size() == decisionsPerPage;
    if (replaces) {
        beginResetModel();
        m_rows = std::move(page);
        endResetModel();
    } else if (!page.empty()) {
        beginInsertRows({}, rowCount(), rowCount() + int(page.size()) - 1);
        std::ranges::move(page, std::back_inserter(m_rows));
        endInsertRows();
    }
}

void LogModel::follow(const Decision &decision)
{
    if (!m_filter)
        return;
    const bool isNewest = m_rows.empty() || decision.id > m_rows.front().id;
    if (const int row = rowOf(decision.id); row >= 0 && !m_isReading) {
        m_rows[row] = decision;
        emit dataChanged(index(row), index(row));
    } else if (isNewest && *m_filter == LogFilter() && !m_isReading) {
        beginInsertRows({}, 0, 0);
        m_rows.insert(m_rows.begin(), decision);
        endInsertRows();
    } else {
        setFilter(*m_filter);
    }
}

} // namespace sightglass
