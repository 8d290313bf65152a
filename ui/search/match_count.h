#pragma once

#include "ui/transcript/matches.h"

#include <functional>
#include <vector>

namespace sightglass {

/// Where a text occurs in some rows. It is counted a little at a time, so that no frame waits for a long
/// thread.
class MatchCount
{
public:
    explicit MatchCount(QString text = {});

    /// Goes on through `rows`, which may have changed meanwhile. Returns whether it has reached their end.
    bool advance(const std::vector<Row> &rows);

    qsizetype total() const { return m_total; }
    /// Of no row if there is no such match.
    RowMatch at(qsizetype index) const;
    /// -1 if it is not among them.
    qsizetype indexOf(const RowMatch &match) const;
    /// Of the first match in a row that `accepts`; -1 if there is none.
    qsizetype firstWhere(const std::function<bool(RowId)> &accepts) const;

private:
    /// The matches in one place, of which there may be very many.
    struct Group {
        RowMatch first;
        int count = 0;
        qsizetype countBefore = 0;
    };

    void countIn(const std::string &content, const std::string &sequel, RowId row);

    QString m_text;
    std::vector<Group> m_groups;
    qsizetype m_total = 0;
    size_t m_nextRow = 0;
    RowMatch m_next; ///< The place within that row.
};

} // namespace sightglass
