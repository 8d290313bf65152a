#pragma once

#include "ui/approvals/card_list.h"

namespace sightglass {

class ApprovalService;

/// The decision log, newest first, read a page at a time as it is scrolled.
class LogModel : public CardModel
{
    Q_OBJECT

public:
    explicit LogModel(ApprovalService &approvals, QObject *parent = nullptr);

    /// The rows stay until the new ones have been read. Nothing is read before this is first called.
    void setFilter(const LogFilter &filter) override;
    const Decision &decisionAt(int row) const { return m_rows[row]; }
    CardEntry entryAt(int row) const override;
    qint64 idAt(int row) const override { return m_rows[row].id; }
    int rowCount(const QModelIndex &parent = {}) const override
    {
        return parent.isValid() ? 0 : int(m_rows.size());
    }
    bool canFetchMore(const QModelIndex &parent) const override;
    void fetchMore(const QModelIndex &parent) override;

signals:
    void failed(const QString &message);

private:
    void read(int64_t before);
    void take(std::vector<Decision> page, bool replaces);
    void follow(const Decision &decision);

    ApprovalService &m_approvals;
    std::optional<LogFilter> m_filter;
    std::vector<Decision> m_rows;
    bool m_hasMore = false;
    bool m_isReading = false;
    bool m_isStale = false; ///< What is being read will be out of date.
};

} // namespace sightglass
