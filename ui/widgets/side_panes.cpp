#include "ui/widgets/side_panes.h"

#include "ui/theme/theme.h"

#include <QAction>

namespace sightglass {
namespace {

constexpr int narrowest = 200;
constexpr int widest = 640;

} // namespace

SidePanes::SidePanes(const Side &left, QWidget *content, const Side &right)
    : m_places{Place{left}, Place{right}}
{
    addWidget(left.widget);
    addWidget(content);
    addWidget(right.widget);
    setStretchFactor(1, 1);
    setChildrenCollapsible(false);
    for (Place &place : m_places) {
        place.toggle->setCheckable(true);
        connect(place.toggle, &QAction::triggered, this,
                [this, &place](bool shown) { toggle(place, shown); });
    }
    connect(this, &QSplitter::splitterMoved, this, &SidePanes::rememberWidths);
    onThemeChanged(this, [this] { arrange(); });
}

void SidePanes::setAvailable(const QWidget *pane, bool available)
{
    for (Place &place : m_places) {
        if (place.widget == pane)
            place.available = available;
    }
    arrange();
}

QVariantMap SidePanes::state() const
{
    QVariantMap state;
    for (const Place &place : m_places) {
        state[place.name + "Shown"] = place.wanted;
        state[place.name + "Width"] = place.width;
    }
    return state;
}

void SidePanes::restore(const QVariantMap &state)
{
    for (Place &place : m_places) {
        place.wanted = state.value(place.name + "Shown", place.wanted).toBool();
        place.width = std::clamp(state.value(place.name + "Width", place.width).toInt(), narrowest, widest);
    }
    arrange();
}

void SidePanes::resizeEvent(QResizeEvent *event)
{
    QSplitter::resizeEvent(event);
    arrange();
}

void SidePanes::toggle(Place &place, bool shown)
{
    (place.fits ? place.wanted : place.forced) = shown;
    arrange();
    emit stateChanged();
}

void SidePanes::arrange()
{
    int rest = width();
    for (Place &place : m_places) {
        place.fits = width() >= theme().px(place.foldsBelow);
        place.forced = place.forced && !place.fits;
        const bool shown = place.available && (place.fits ? place.wanted : place.forced);
        place.toggle->setEnabled(place.available);
        place.toggle->setChecked(shown);
        place.widget->setMinimumWidth(theme().px(narrowest));
        place.widget->setMaximumWidth(theme().px(widest));
        place.widget->setVisible(shown);
        rest -= shown ? theme().px(place.width) + handleWidth() : 0;
    }
    setSizes({theme().px(m_places[0].width), std::max(rest, 1), theme().px(m_places[1].width)});
}

void SidePanes::rememberWidths()
{
    for (Place &place : m_places) {
        if (place.widget->isVisible())
            place.width = qRound(place.widget->width() / theme().zoom());
    }
    emit stateChanged();
}

} // namespace sightglass
