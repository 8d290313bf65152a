#pragma once

#include "core/compare/comparison.h"

#include <QTextLayout>

#include <deque>

namespace sightglass {

/// One side of a pair, laid out for a width: a line that names the item, and under it its fields, with the
/// words that differ marked.
class PairCell
{
public:
    enum class Half { Left, Right };
    enum class Detail {
        Line, ///< Only the first line, with the start of the fields in it.
        Differences, ///< Long passages that agree are cut short.
        Everything,
    };

    PairCell(const Comparison::Pair &pair, Half half, Detail detail, int width);

    int height() const { return m_height; }
    void paint(QPainter &painter, const QRect &rect) const;

private:
    void layOut(const ComparedItem::Field &field, const std::vector<Passage> &passages, int width);
    void paintFirstLine(QPainter &painter, QRect line) const;

    const Comparison::Pair &m_pair;
    const ComparedItem *m_item; ///< Null if this side has none.
    Half m_half;
    Detail m_detail;
    std::deque<QTextLayout> m_fields;
    int m_height;
};

} // namespace sightglass
