#include "ui/markdown/diagram_layout.h"

#include "ui/diagrams/flowchart_painting.h"
#include "ui/diagrams/mermaid.h"

#include <QPainter>
#include <QtMath>

namespace sightglass {
namespace {

/// Any smaller, and its labels could not be read: it scrolls sideways instead.
constexpr double leastScale = 0.7;
constexpr int aroundPicture = 4;

} // namespace

void DiagramLayout::prepare()
{
    if (std::exchange(m_isPrepared, true))
        return;
    const QString source = joinLines(block().texts);
    m_diagram = isFlowchart(source) ? diagramOf(source) : nullptr;
}

QMargins DiagramLayout::margins() const
{
    if (!isDrawn())
        return CodeLayout::margins();
    const int half = qCeil(m_diagram->layout->size.height() * scale() / 2) + px(aroundPicture);
    return {px(padding), px(headerHeight) + half, px(padding), half + px(padding)};
}

int DiagramLayout::naturalWidth()
{
    // Also while its source shows, so that the button that goes back stays under the pointer.
    return hasPicture() ? qCeil(m_diagram->layout->size.width()) + 2 * px(padding + aroundPicture)
                        : CodeLayout::naturalWidth();
}

int DiagramLayout::contentWidth() const
{
    return isDrawn() ? qFloor(m_diagram->layout->size.width() * scale()) + 2 * px(aroundPicture)
                     : CodeLayout::contentWidth();
}

void DiagramLayout::forgetFrom(int text)
{
    CodeLayout::forgetFrom(text);
    m_isPrepared = false;
}

void DiagramLayout::paintFrame(QPainter &painter, const PaintState &state)
{
    CodeLayout::paintFrame(painter, state);
    if (!isDrawn())
        return;
    const QRect room(px(padding), px(headerHeight), width() - 2 * px(padding),
                     height() - px(headerHeight + padding));
    const int left = room.left() + std::max(room.width() - contentWidth(), 0) / 2 - scrolled();
    const QTransform transform =
        QTransform::fromTranslate(left + px(aroundPicture), room.top() + px(aroundPicture))
            .scale(scale(), scale());
    painter.save();
    painter.setClipRect(room, Qt::IntersectClip);
    if (state.isSelected)
        painter.fillRect(room, theme().textSelection());
    painter.setTransform(transform, true);
    paintFlowchart(painter, m_diagram->chart, *m_diagram->layout,
                   transform.inverted().mapRect(QRectF(state.exposed & room)));
    painter.restore();
}

QString DiagramLayout::caption() const
{
    if (!m_diagram)
        return {};
    return m_diagram->failure.isEmpty() ? m_diagram->chart.title
                                        : tr("Not drawn. %1").arg(m_diagram->failure);
}

std::vector<CodeLayout::Button> DiagramLayout::wantedButtons() const
{
    std::vector<Button> buttons = CodeLayout::wantedButtons();
    if (hasPicture()) {
        const Hotspot hotspot{Hotspot::Action::ShowSource,
                              isDrawn() ? tr("Show source") : tr("Show diagram")};
        buttons.insert(std::ranges::find(buttons, Icon::Download, &Button::icon) + 1, {hotspot});
    }
    return buttons;
}

double DiagramLayout::scale() const
{
    const int room = width() - 2 * px(padding + aroundPicture);
    return std::clamp(room / std::max(m_diagram->layout->size.width(), 1.0), leastScale, 1.0);
}

} // namespace sightglass
