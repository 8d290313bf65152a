#include "ui/compare/pair_cell.h"

#include "core/json/text.h"
#include "ui/theme/painting.h"
#include "ui/theme/wording.h"

#include <QPainter>

namespace sightglass {
namespace {

using Kind = ComparedItem::Kind;

constexpr int lineHeight = 32;
constexpr int margin = 16;
constexpr int indent = 40;
/// Of one field. Laying out more would hold the window up.
constexpr qsizetype mostCharacters = 50'000;

struct Look {
    Icon icon;
    Color hue;
    QString title;
};

Look lookOf(const ComparedItem &item)
{
    constexpr size_t longestName = 200;
    const QString name = QString::fromStdString(abbreviated(item.name, longestName));
    switch (item.kind) {
    case Kind::User:
        return {Icon::Message, Color::Muted, QObject::tr("You")};
    case Kind::Text:
        return {Icon::Bot, Color::Accent, name.isEmpty() ? QObject::tr("Agent") : name};
    case Kind::Reasoning:
        return {Icon::Brain, Color::Reasoning, QObject::tr("Reasoning")};
    case Kind::Tool:
        return {Icon::Wrench, Color::Tool, name};
    case Kind::Step:
        return {Icon::CornerDownRight, Color::Muted, name};
    case Kind::Approval:
        return {Icon::ShieldAlert, Color::Warning, name.isEmpty() ? QObject::tr("Request") : name};
    case Kind::Error:
        return {Icon::CircleX, Color::Danger, QObject::tr("Error")};
    case Kind::State:
        return {Icon::Sliders, Color::Muted, QObject::tr("Final state")};
    case Kind::Outcome:
        return {Icon::CircleDashed, Color::Muted, QObject::tr("Outcome")};
    case Kind::Other:
        break;
    }
    return {Icon::Activity, Color::Muted, name.isEmpty() ? QObject::tr("Content") : name};
}

QString openingOf(const ComparedItem &item)
{
    constexpr size_t enough = 200;
    QStringList openings;
    for (const ComparedItem::Field &field : item.fields)
        openings << QString::fromStdString(abbreviated(field.text, enough)).simplified();
    openings.removeAll(QString());
    return openings.join("  →  ");
}

Color hueOf(PairCell::Half half)
{
    return half == PairCell::Half::Left ? Color::Danger : Color::Success;
}

QTextCharFormat formatOf(Color color, const QColor &background = Qt::transparent)
{
    QTextCharFormat format;
    format.setForeground(theme().color(color));
    format.setBackground(background);
    return format;
}

} // namespace

PairCell::PairCell(const Comparison::Pair &pair, Half half, Detail detail, int width)
    : m_pair(pair)
    , m_half(half)
    , m_detail(detail)
    , m_height(theme().px(lineHeight))
{
    const std::optional<ComparedItem> &item = half == Half::Left ? pair.left : pair.right;
    m_item = item ? &*item : nullptr;
    if (!m_item || detail == Detail::Line)
        return;
    for (size_t index = 0; index < pair.fields.size(); ++index) {
        if (!m_item->fields[index].text.empty()) {
            layOut(m_item->fields[index],
                   detail == Detail::Everything ? pair.fields[index] : withLittleContext(pair.fields[index]),
                   width - theme().px(indent + margin));
        }
    }
    m_height += m_fields.empty() ? 0 : theme().px(6);
}

void PairCell::paint(QPainter &painter, const QRect &rect) const
{
    const QRect line(rect.left() + theme().px(margin), rect.top(), rect.width() - theme().px(2 * margin),
                     theme().px(lineHeight));
    if (!m_item) {
        paintText(painter, line.adjusted(theme().px(indent - margin), 0, 0, 0),
                  m_half == Half::Left ? QObject::tr("Not in A") : QObject::tr("Not in B"), Type::Secondary,
                  Color::Faint);
        return;
    }
    if (m_pair.differs)
        painter.fillRect(rect.left(), rect.top(), theme().px(3), rect.height(), theme().color(hueOf(m_half)));
    paintFirstLine(painter, line);
    painter.setPen(theme().color(Color::Text));
    for (const QTextLayout &field : m_fields)
        field.draw(&painter, rect.topLeft() + QPoint(theme().px(indent), 0), {}, painter.clipBoundingRect());
}

void PairCell::layOut(const ComparedItem::Field &field, const std::vector<Passage> &passages, int width)
{
    QString text = field.label.empty() ? QString() : QString::fromStdString(field.label) + "  ";
    QList<QTextLayout::FormatRange> formats{{0, int(text.size()), formatOf(Color::Faint)}};
    for (const Passage &passage : passages) {
        const QString words = QString::fromStdString(m_half == Half::Left ? passage.left : passage.right);
        const QString shown = words.left(mostCharacters - text.size());
        // The space behind the last word is not marked, unless it is all that differs.
        const qsizetype marked = shown.size() - int(shown.size() > 1 && shown.endsWith(u' '));
        if (passage.differs)
            formats.append(
                {int(text.size()), int(marked), formatOf(hueOf(m_half), theme().tint(hueOf(m_half)))});
        text += shown;
        if (shown.size() < words.size()) {
            text += QObject::tr("\n… Copy has the rest.");
            break;
        }
    }
    const Type type = field.isData ? Type::Data : Type::Interface;
    QTextLayout &layout =
        m_fields.emplace_back(text.replace(u'\n', QChar::LineSeparator), theme().font(type));
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    layout.setFormats(formats);
    layout.setCacheEnabled(true);
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(std::max(width, theme().px(indent)));
        line.setPosition(QPointF(0, m_height));
        m_height += theme().lineHeight(type);
    }
    layout.endLayout();
    m_height += theme().px(2);
}

void PairCell::paintFirstLine(QPainter &painter, QRect line) const
{
    const Look look = lookOf(*m_item);
    const int gap = theme().px(8);
    paintIcon(painter, QRect(line.topLeft(), QSize(theme().px(metrics::iconSize), line.height())), look.icon,
              m_pair.differs ? look.hue : Color::Faint);
    line.setLeft(line.left() + theme().px(indent - margin));
    if (m_item->duration >= 1)
        line.setRight(line.right() - gap
                      - paintText(painter, line, durationText(m_item->duration), Type::Secondary,
                                  Color::Faint, Qt::AlignRight));
    line.setLeft(line.left() + gap
                 + paintText(painter, line, look.title, Type::InterfaceMedium,
                             m_pair.differs ? Color::Text : Color::Muted));
    if (m_detail == Detail::Line) {
        const bool isData = !m_item->fields.empty() && m_item->fields.back().isData;
        paintText(painter, line, openingOf(*m_item), isData ? Type::Data : Type::Interface, Color::Faint);
    } else if (m_pair.differs) {
        const QString change = m_pair.left && m_pair.right ? QObject::tr("Changed")
                             : m_pair.left                 ? QObject::tr("Only in A")
                                                           : QObject::tr("Only in B");
        paintText(painter, line, change, Type::Caption, hueOf(m_half));
    }
}

} // namespace sightglass
