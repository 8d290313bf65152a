#include "ui/transcript/items/item.h"

#include "ui/markdown/document_text.h"

#include <QPainter>

namespace sightglass {
namespace {

constexpr int footnoteGap = 6;

} // namespace

Item::Item(Type prose)
    : m_body(prose)
{
}

void Item::update(const Row &row, const Presentation &presentation, RowChange change)
{
    if (change == RowChange::None && presentation == m_presentation)
        return;
    m_presentation = presentation;
    m_face = present(row, m_body, change);
}

void Item::setWidth(int width, int sideRoom)
{
    m_width = width;
    m_body.setWidth(bodyRect().width());
    m_body.setSideRoom(m_face.usesSideRoom ? sideRoom : 0);
}

int Item::rightEdge(int top, int bottom) const
{
    const QPoint origin = bodyRect().topLeft();
    return std::max(m_width, origin.x() + m_body.rightEdge(top - origin.y(), bottom - origin.y()));
}

int Item::height() const
{
    const QMargins margins = bodyMargins();
    const int body = m_body.isEmpty() ? 0 : margins.top() + m_body.height() + margins.bottom();
    const int footnote = m_face.footnote ? px(footnoteGap) + px(metrics::pillHeight) : 0;
    return header().height() + pictureHeight() + body + footnote
         + (wantsForm() ? m_presentation.formHeight : 0);
}

void Item::measure(int top, int bottom)
{
    const int origin = bodyRect().top();
    m_body.measure(top - origin, bottom - origin);
    m_body.keepControlsBetween(top - origin, bottom - origin);
}

void Item::paint(QPainter &painter, const PaintState &state)
{
    paintFrame(painter);
    if (header().height() > std::max(state.exposed.top(), 0))
        header().paint(painter, m_width, m_face.fold, state);

    const QPoint origin = bodyRect().topLeft();
    PaintState inner = state.inside(origin);
    inner.color = m_face.color;
    inner.caret = m_face.caret;
    painter.translate(origin);
    m_body.paint(painter, inner);
    painter.translate(-origin);

    if (m_face.footnote) {
        const QSize size = pillSize(*m_face.footnote);
        const int x = m_face.footnoteAlignment == Qt::AlignRight ? m_width - size.width() : 0;
        paintPill(painter, {QPoint(x, height() - size.height()), size}, *m_face.footnote);
    }
}

Hotspot Item::hotspotAt(QPoint point)
{
    if (QRect(0, 0, m_width, header().height()).contains(point))
        return {header().actionAt(point, m_width, m_face.fold)};
    return m_body.hotspotAt(point - bodyRect().topLeft());
}

TextPosition Item::positionAt(QPoint point)
{
    if (point.y() >= height())
        return TextPosition::afterAll();
    if (point.y() < 0)
        return TextPosition::beforeAll();
    if (m_body.isEmpty())
        return point.x() < m_width / 2 ? TextPosition::beforeAll() : TextPosition::afterAll();
    if (point.y() < header().height())
        return TextPosition::beforeAll();
    return m_body.positionAt(point - bodyRect().topLeft());
}

int Item::topOf(TextPosition position) const
{
    return position.block < 0 ? 0 : bodyRect().top() + m_body.topOf(position);
}

bool Item::scrollSideways(int top, int bottom, int distance)
{
    const int origin = bodyRect().top();
    return m_body.scrollSideways(top - origin, bottom - origin, distance);
}

QString Item::text(const TextRange &range) const
{
    QStringList parts;
    if (range.from == TextPosition::beforeAll() && range.to != range.from)
        parts << (header().title + u' ' + header().detail).trimmed();
    parts << textIn(m_body, range);
    parts.removeAll(QString());
    return parts.join(u'\n');
}

void Item::paintFrame(QPainter &painter)
{
    if (m_face.fill.isValid())
        paintBox(painter, QRect(0, 0, m_width, height()), metrics::cardRadius, m_face.fill, m_face.edge);
}

Item::Face Item::card(RowHeader header)
{
    header.style = RowHeader::Style::Card;
    return {.header = std::move(header),
            .fill = theme().color(Color::Raised),
            .edge = theme().color(Color::Border),
            .margins = {px(12), 0, px(12), px(12)}};
}

QRect Item::bodyRect() const
{
    const QMargins margins = bodyMargins();
    return {margins.left(), header().height() + pictureHeight() + margins.top(),
            m_width - margins.left() - margins.right(), m_body.height()};
}

} // namespace sightglass
