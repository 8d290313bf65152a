#include "ui/approvals/rule_model.h"

#include "core/inbox/approval_service.h"
#include "core/journal/clock.h"
#include "ui/approvals/parts.h"

namespace sightglass {

RuleModel::RuleModel(ApprovalService &approvals, QObject *parent)
    : CardModel(parent)
    , m_approvals(approvals)
{
    connect(&approvals, &ApprovalService::rulesChanged, this, &RuleModel::rebuild);
    rebuild();
}

void RuleModel::setFilter(const LogFilter &filter)
{
    m_words = filter.words.simplified();
    rebuild();
}

CardEntry RuleModel::entryAt(int row) const
{
    const ApprovalRule &rule = m_rows[row].second;
    const bool allows = rule.effect == ApprovalRule::Effect::Allow;
    QStringList title{allows ? tr("Allow") : tr("Deny")};
    if (!rule.threadId.empty())
        title << tr("in one thread");
    if (rule.coversOtherClients)
        title << tr("for any client");
    const bool hasExpired = rule.hasExpired(currentTime());
    return {.title = title.join(u' '),
            .detail = rule.arguments.is("*") ? tr("Any arguments") : lineOf(rule.arguments.serialize()),
            .tool = lineOf(rule.tool),
            .source = lineOf(rule.agent + ' ' + rule.connection),
            .time = rule.expiresAt > 0 && !hasExpired ? tr("until %1").arg(momentText(rule.expiresAt))
                                                      : QString(),
            .pill = hasExpired     ? Pill{tr("Expired"), Color::Muted, Icon::Clock}
                  : rule.isEnabled ? Pill{tr("On"), Color::Accent, Icon::Check}
                                   : Pill{tr("Off"), Color::Warning, Icon::Pause},
            .icon = allows ? Icon::CircleCheck : Icon::CircleX,
            .hue = allows ? Color::Success : Color::Danger};
}

void RuleModel::rebuild()
{
    beginResetModel();
    m_rows.clear();
    qint64 id = 0;
    for (const ApprovalRule &rule : m_approvals.rules()) {
        ++id;
        const QString text =
            QString::fromStdString(rule.description() + ' ' + rule.agent + ' ' + rule.connection);
        if (std::ranges::all_of(m_words.split(u' '), [&](const QString &word) {
                return text.contains(word, Qt::CaseInsensitive);
            }))
            m_rows.emplace_back(id, rule);
    }
    endResetModel();
}

} // namespace sightglass
