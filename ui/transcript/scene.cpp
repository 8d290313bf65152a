#include "ui/transcript/scene.h"

#include "core/transcript/markdown_export.h"
#include "core/transcript/surface_text.h"
#include "ui/diagrams/diagram.h"
#include "ui/markdown/code_layout.h"
#include "ui/markdown/links.h"
#include "ui/models/transcript_model.h"
#include "ui/transcript/items/items.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>
#include <QScopedValueRollback>

namespace sightglass {

Scene::Scene(const TranscriptModel &model, QObject *parent)
    : QObject(parent)
    , m_outline(model)
    , m_geometry(m_outline)
    , m_selection(m_outline)
{
    connect(&model, &TranscriptModel::rowsInserted, this,
            [this](const QModelIndex &, int first, int last) { noteInsertion(first, last); });
    connect(
        &model, &TranscriptModel::rowsAboutToBeRemoved, this,
        [this](const QModelIndex &, int first, int last) { m_geometry.removeRows(first, last - first + 1); });
    connect(&model, &TranscriptModel::rowsRemoved, this, &Scene::invalidate);
    connect(&model, &TranscriptModel::dataChanged, this,
            [this](const QModelIndex &first, const QModelIndex &last, const QList<int> &roles) {
                for (int index = first.row(); index <= last.row(); ++index)
                    noteChange(index, roles.isEmpty() ? RowChange::Any : RowChange::Grown);
            });
    onThemeChanged(this, [this] {
        m_geometry.discardItems();
        invalidate();
    });
    onDiagramSettled(this, [this] { invalidate(); });
    noteInsertion(0, model.rowCount() - 1);
}

void Scene::invalidate()
{
    m_isStale = true;
    emit invalidated();
}

void Scene::ensureLayout()
{
    // Those who hear of a layout move widgets and the focus, which can lead back here.
    if (m_isLayingOut)
        return;
    const QScopedValueRollback layingOut(m_isLayingOut, true);
    // Twice if a form that has just appeared needs room.
    while (std::exchange(m_isStale, false)) {
        m_geometry.layOut();
        keepReasoningOpenUnderReader();
        emit laidOut();
    }
}

const std::vector<Placement> &Scene::placements()
{
    ensureLayout();
    return m_geometry.placements();
}

const Placement *Scene::placementOf(RowId id)
{
    const std::vector<Placement> &rows = placements();
    const auto found = std::ranges::find(rows, id, &Placement::id);
    return found == rows.end() ? nullptr : &*found;
}

const Placement *Scene::placementNear(int y)
{
    const std::vector<Placement> &rows = placements();
    if (rows.empty())
        return nullptr;
    return &*std::find_if(rows.begin(), rows.end() - 1,
                          [y](const Placement &row) { return y <= row.rect.bottom(); });
}

QRect Scene::copyButtonOf(const Placement &row) const
{
    const int side = px(22);
    const QRect column = m_geometry.column();
    const int atRight = std::min(column.right() + px(6), m_viewportWidth - side);
    const int top = row.rect.top() + std::max(row.item->header().height() - side, 0) / 2;
    const int y = std::max(top, std::min(px(4), row.rect.bottom() - side));
    const int overhang =
        row.item->rightEdge(y - row.rect.top(), y - row.rect.top() + side) - row.rect.width();
    return {atRight > column.right() ? atRight + overhang : column.left() - side - 1, y, side, side};
}

void Scene::setViewport(int viewWidth, QSize viewport)
{
    // Centred in the whole view, so that the column holds still when the scroll bar appears.
    const int width =
        std::clamp(viewWidth - 2 * px(metrics::columnMargin), px(160), px(metrics::columnWidth));
    m_geometry.setViewport((viewWidth - width) / 2, width, viewport.height());
    m_viewportWidth = viewport.width();
    invalidate();
}

void Scene::setCurrentRow(RowId id)
{
    m_currentRow = id;
    invalidate();
    emit currentRowChanged();
}

void Scene::noteSelection()
{
    m_geometry.setHeld(!m_selection.isEmpty());
    invalidate();
}

QString Scene::textOfRow(int index) const
{
    const Row &row = model().rowAt(index);
    if (row.as<TextRow>())
        return toQString(row.text.read());
    if (const auto *surface = row.as<SurfaceRow>())
        return toQString(textOf(*surface, "\n"));
    return makeItem(row, {.open = true})->text(TextRange::all());
}

void Scene::copyTurn(RowId id) const
{
    const int index = model().indexOf(id) < 0 ? model().rowCount() - 1 : model().indexOf(id);
    if (index >= 0)
        QGuiApplication::clipboard()->setText(toQString(markdownOf(turnAround(model().rows(), index))));
}

void Scene::activate(RowId id, const Hotspot &hotspot)
{
    switch (hotspot.action) {
    case Hotspot::Action::OpenLink:
        if (const QUrl url = openableUrl(hotspot.text); !url.isEmpty())
            QDesktopServices::openUrl(url);
        break;
    case Hotspot::Action::Copy:
        if (!hotspot.text.isNull())
            QGuiApplication::clipboard()->setText(hotspot.text);
        else if (hotspot.block >= 0)
            activateBlock(id, hotspot);
        else if (const int index = model().indexOf(id); index >= 0)
            QGuiApplication::clipboard()->setText(textOfRow(index));
        break;
    case Hotspot::Action::ShowAll:
        m_outline.stateOf(id).showsAll = !m_outline.stateOf(id).showsAll;
        if (m_outline.stateOf(id).showsAll)
            m_geometry.stay();
        else if (const Placement *row = placementOf(id); row && row->rect.top() < 0)
            m_geometry.reveal(row->index);
        break;
    case Hotspot::Action::Fold:
        toggleFold(id);
        break;
    case Hotspot::Action::FoldBlock:
    case Hotspot::Action::Wrap:
    case Hotspot::Action::ShowSource:
    case Hotspot::Action::Save:
    case Hotspot::Action::PreviousPart:
    case Hotspot::Action::NextPart:
    case Hotspot::Action::GoToBlock:
        activateBlock(id, hotspot);
        break;
    case Hotspot::Action::PreviousAttempt:
    case Hotspot::Action::NextAttempt:
        // Following the tail would move the switcher from under the pointer.
        m_geometry.setHeld(true);
        [[fallthrough]];
    case Hotspot::Action::Edit:
    case Hotspot::Action::OpenAgent:
    case Hotspot::Action::Retry:
    case Hotspot::Action::Reload:
    case Hotspot::Action::Regenerate:
    case Hotspot::Action::Fork:
        if (model().indexOf(id) >= 0)
            emit commandGiven(id, hotspot.action);
        break;
    default:
        break;
    }
    invalidate();
}

void Scene::noteInsertion(int first, int last)
{
    const bool hasLostCurrentRow = m_currentRow != 0 && model().indexOf(m_currentRow) < 0;
    for (int index = last; index >= first; --index) {
        const Row &row = model().rowAt(index);
        m_outline.note(row);
        // The keyboard stays with the switcher when another attempt takes the place of its row.
        if (hasLostCurrentRow && row.attempt->count > 0)
            m_currentRow = row.id;
    }
    m_geometry.insertRows(first, last - first + 1);
    invalidate();
}

void Scene::noteChange(int index, RowChange change)
{
    const Row &row = model().rowAt(index);
    m_outline.note(row);
    if (row.as<ApprovalRow>())
        m_outline.stateOf(row.id).isSending = false;
    m_geometry.changeRow(index, change);
    invalidate();
}

void Scene::toggleFold(RowId id)
{
    const Placement *row = placementOf(id);
    if (!row || row->item->fold() == Fold::Fixed)
        return;
    m_outline.stateOf(id).open = row->item->fold() == Fold::Closed;
    if (row->rect.top() < 0)
        m_geometry.reveal(row->index);
    if (m_outline.hasWork(id))
        m_geometry.updateHiddenRows();
    m_geometry.stay();
}

void Scene::activateBlock(RowId id, const Hotspot &hotspot)
{
    const Placement *row = placementOf(id);
    if (!row || hotspot.block < 0 || hotspot.block >= row->item->body().blockCount())
        return;
    const TextPosition start{hotspot.block};
    const Block &block = row->item->body().blockAt(hotspot.block);
    if (hotspot.action == Hotspot::Action::Save) {
        emit saveRequested(block);
    } else if (hotspot.action == Hotspot::Action::Copy) {
        QGuiApplication::clipboard()->setText(codeOf(block));
    } else if (hotspot.action == Hotspot::Action::GoToBlock) {
        m_geometry.scrollTo(ReadingPlace{id, start, -m_geometry.column().height() / 3});
    } else {
        RowState &state = m_outline.stateOf(id);
        const size_t count = std::max<size_t>(partCountOf(block.whole), 1);
        if (hotspot.action == Hotspot::Action::NextPart)
            state.parts[block.label] = (block.part + 1) % count;
        else if (hotspot.action == Hotspot::Action::PreviousPart)
            state.parts[block.label] = (block.part + count - 1) % count;
        else if (const auto [found, isNew] = state.toggles.emplace(hotspot.block, hotspot.action); !isNew)
            state.toggles.erase(found);
        m_geometry.stay();
        // The lines at the top of the view may be about to go.
        if (hotspot.action != Hotspot::Action::Wrap && row->rect.top() + row->item->topOf(start) < 0)
            m_geometry.scrollTo(ReadingPlace{id, start, -px(metrics::paneHeaderHeight)});
    }
}

/// Reasoning folds itself when it ends, which must not happen to someone who has stopped to read it.
void Scene::keepReasoningOpenUnderReader()
{
    if (m_geometry.scrollY() == m_geometry.maxScrollY() && m_selection.isEmpty())
        return;
    for (const Placement &row : m_geometry.placements()) {
        if (model().rowAt(row.index).as<ReasoningRow>() && row.item->fold() == Fold::Open)
            m_outline.stateOf(row.id).open = true;
    }
}

} // namespace sightglass
