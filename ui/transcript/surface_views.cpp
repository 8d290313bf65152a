#include "ui/transcript/surface_views.h"

#include "ui/models/transcript_model.h"
#include "ui/surfaces/surface_view.h"
#include "ui/transcript/scene.h"

#include <QApplication>

namespace sightglass {
namespace {

/// So that a surface at the edge of the viewport is not built again at each turn of the wheel.
constexpr ptrdiff_t spareViews = 4;

} // namespace

SurfaceViews::SurfaceViews(Scene &scene, QWidget &viewport)
    : m_scene(scene)
    , m_viewport(viewport)
{
    scene.geometry().measureSurfacesWith([this](const Row &row, int width) { return measure(row, width); });
    connect(&scene, &Scene::laidOut, this, &SurfaceViews::arrange);
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget *, QWidget *now) { reveal(now); });
}

SurfaceViews::~SurfaceViews()
{
    disconnect(qApp, nullptr, this, nullptr);
    qDeleteAll(m_viewport.findChildren<SurfaceView *>(Qt::FindDirectChildrenOnly));
}

void SurfaceViews::setLoadsImages(bool loads)
{
    if (m_images.loadsUnasked() == loads)
        return;
    m_images.setLoadsUnasked(loads);
    for (const auto &[id, entry] : m_entries)
        entry.view->restyle();
    m_scene.invalidate();
}

int SurfaceViews::measure(const Row &row, int width)
{
    Entry &entry = m_entries[row.id];
    if (!entry.view) {
        entry.view = new SurfaceView(m_states[row.id], m_images, &m_viewport);
        entry.view->lower();
        connect(entry.view, &SurfaceView::rearranged, &m_scene, &Scene::invalidate);
        connect(entry.view, &SurfaceView::actionGiven, this, &SurfaceViews::actionGiven);
        connect(entry.view, &SurfaceView::edited, this,
                [this, id = row.id](const std::string &path, const Json &value) {
                    emit edited(id, path, value);
                });
    }
    entry.lastUse = m_round;
    entry.view->setReadOnly(m_scene.outline().settings().readOnly);
    entry.view->present(row);
    return entry.view->heightForWidth(width);
}

void SurfaceViews::arrange()
{
    if (m_entries.empty())
        return;
    const std::vector<Placement> &rows = m_scene.geometry().placements();
    const TranscriptModel &model = m_scene.model();
    const auto isSurface = [&](int index) { return index >= 0 && model.rowAt(index).as<SurfaceRow>(); };
    QWidget *lastControl = m_viewport.parentWidget();
    for (const Placement &row : rows) {
        if (!isSurface(row.index))
            continue;
        SurfaceView *view = m_entries.at(row.id).view;
        view->placeAt(row.rect.topLeft(), row.rect.width());
        view->show();
        lastControl = view->chainFocusAfter(lastControl);
    }
    for (const auto &[id, entry] : m_entries) {
        const int index = model.indexOf(id);
        if (isSurface(index) && std::ranges::count(rows, id, &Placement::id) > 0)
            continue;
        // Scrolled away while being typed in: out of sight, but still taking the keys.
        if (entry.view->isInUse() && isSurface(index) && !m_scene.outline().isHidden(index)) {
            entry.view->present(model.rowAt(index));
            entry.view->move(entry.view->x(), -entry.view->height() - m_viewport.height());
            continue;
        }
        if (entry.view->isInUse())
            m_viewport.setFocus();
        entry.view->hide();
    }
    dropSpareViews();
    ++m_round;
}

void SurfaceViews::dropSpareViews()
{
    std::vector<std::pair<uint64_t, RowId>> spare;
    for (const auto &[id, entry] : m_entries) {
        if (entry.view->isHidden())
            spare.emplace_back(entry.lastUse, id);
    }
    std::ranges::sort(spare);
    for (ptrdiff_t oldest = 0; oldest < std::ssize(spare) - spareViews; ++oldest)
        m_entries.extract(spare[oldest].second).mapped().view->deleteLater();
}

/// The Tab key can lead to a control beyond the edge of the viewport.
void SurfaceViews::reveal(QWidget *focused)
{
    const auto holdsIt = [&](const auto &entry) { return entry.second.view->isAncestorOf(focused); };
    if (!focused || QApplication::mouseButtons() != Qt::NoButton || !std::ranges::any_of(m_entries, holdsIt))
        return;
    const auto &[id, entry] = *std::ranges::find_if(m_entries, holdsIt);
    const QRect control(focused->mapTo(&m_viewport, QPoint()), focused->size());
    if (m_viewport.rect().contains(control) || m_scene.model().indexOf(id) < 0)
        return;
    const int within = focused->mapTo(entry.view, QPoint()).y();
    m_scene.geometry().scrollTo(
        ReadingPlace{id, TextPosition::beforeAll(), within - m_viewport.height() / 3});
    m_scene.invalidate();
}

} // namespace sightglass
