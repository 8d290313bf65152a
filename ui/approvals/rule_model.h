#pragma once

#include "ui/approvals/card_list.h"

namespace sightglass {

class ApprovalService;

/// The rules. A row's id is its rule's place among them all, counted from 1.
class RuleModel : public CardModel
{
    Q_OBJECT

public:
    explicit RuleModel(ApprovalService &approvals, QObject *parent = nullptr);

    void setFilter(const LogFilter &filter) override;
    CardEntry entryAt(int row) const override;
    qint64 idAt(int row) const override { return m_rows[row].first; }
    int rowCount(const QModelIndex &parent = {}) const override
    {
        return parent.isValid() ? 0 : int(m_rows.size());
    }

private:
    void rebuild();

    ApprovalService &m_approvals;
    QString m_words;
    std::vector<std::pair<qint64, ApprovalRule>> m_rows;
};

} // namespace sightglass
