#pragma once

#include "ui/approvals/card_list.h"

namespace sightglass {

class ApprovalQueue;

/// The pauses that wait for a person, or those that have expired.
class QueueModel : public CardModel
{
    Q_OBJECT

public:
    enum class Shows { Waiting, Expired };
    enum class Order { OldestFirst, NewestFirst, Deadline };

    QueueModel(const ApprovalQueue &queue, Shows shows, QObject *parent = nullptr);

    void setOrder(Order order);
    void setFilter(const LogFilter &filter) override;
    CardEntry entryAt(int row) const override;
    qint64 idAt(int row) const override { return m_rows[row].second; }
    int rowCount(const QModelIndex &parent = {}) const override
    {
        return parent.isValid() ? 0 : int(m_rows.size());
    }

private:
    using Place = std::pair<double, ApprovalId>; ///< Rows are sorted by it.

    std::optional<Place> placeOf(const PendingApproval &pending, double now);
    void rebuild();
    void follow(ApprovalId id);

    const ApprovalQueue &m_queue;
    Shows m_shows;
    Order m_order = Order::OldestFirst;
    QString m_connectionId;
    QStringList m_words;
    std::vector<Place> m_rows;
    QHash<ApprovalId, QString> m_texts; ///< What the filter searches, made when it first does.
};

} // namespace sightglass
