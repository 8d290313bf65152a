#include "ui/debugger/surface_pane.h"

#include "core/surfaces/surface.h"
#include "ui/theme/wording.h"
#include "ui/widgets/json_view.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QComboBox>

namespace sightglass {
namespace {

a2ui::Surface surfaceIn(const std::optional<Row> &row)
{
    const SurfaceRow *surface = row ? row->as<SurfaceRow>() : nullptr;
    return surface ? a2ui::Surface{surface->surfaceId, surface->definition, surface->data} : a2ui::Surface();
}

Json partsOf(const a2ui::Surface &surface)
{
    return Json::object({{"data", surface.data}, {"components", surface.definition["components"]}});
}

} // namespace

SurfacePane::SurfacePane(DebugSession &session)
    : SessionPane(session)
    , m_choice(new QComboBox)
    , m_facts(new Label(Type::Secondary, Color::Muted))
    , m_json(new JsonView)
{
    m_choice->setAccessibleName(tr("Surface"));
    m_choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_choice->setMinimumContentsLength(16);
    m_json->setAccessibleName(tr("Surface at the cursor"));
    m_json->setSelectable();
    connect(m_choice, &QComboBox::activated, this, &SurfacePane::showChosen);
    setLayout(column({}, {row({12, {16, 8, 8, 8}}, {m_choice, Grow{m_facts}}), Grow{m_json}, Stretch{}}));
}

void SurfacePane::refresh()
{
    if (std::exchange(m_shown, cursorPosition()) == cursorPosition())
        return;
    // The choice follows the event at the cursor, and otherwise stays.
    int chosen = -1;
    const QVariant earlier = m_choice->currentData();
    m_choice->clear();
    for (const auto &[row, surfaceId, changedAt] : timeline().rows().surfacesAt(cursorPosition())) {
        const QVariant id = QVariant::fromValue(row);
        if (changedAt == cursorPosition() || (chosen < 0 && id == earlier))
            chosen = m_choice->count();
        m_choice->addItem(textOf(surfaceId), id);
    }
    m_choice->setCurrentIndex(chosen < 0 ? m_choice->count() - 1 : chosen);
    showChosen();
}

void SurfacePane::showChosen()
{
    m_choice->setVisible(m_choice->count() > 0);
    m_json->setVisible(m_choice->count() > 0);
    if (m_choice->count() == 0)
        return m_facts->setText(tr("There is no surface at this point."));
    const auto id = m_choice->currentData().value<RowId>();
    const a2ui::Surface surface = surfaceIn(timeline().rows().rowAt(id, cursorPosition()));
    m_json->compare(partsOf(surfaceIn(timeline().rows().rowAt(id, cursorPosition() - 1))), partsOf(surface));
    const QString state = surface.isMounted()                 ? tr("root %1").arg(textOf(surface.root()))
                        : surface.definition["root"].exists() ? tr("waiting for its root")
                                                              : tr("not opened yet");
    m_facts->setText(tr("A2UI %1 · %2 · %3")
                         .arg(surface.version().empty() ? "v0.8" : textOf(surface.version()),
                              countText(qint64(surface.definition["components"].size()), Noun::Component),
                              state));
}

} // namespace sightglass
