#include "ui/transcript/accessibility.h"

#include "core/transcript/huge_text.h"
#include "core/transcript/searchable_text.h"
#include "ui/models/transcript_model.h"
#include "ui/transcript/scene.h"
#include "ui/widgets/painted_items.h"

namespace sightglass {
namespace {

PaintedItems::Item accessibleRow(Scene &scene, int index)
{
    constexpr size_t mostOfHugeText = 10'000;
    const Row &row = scene.model().rowAt(index);
    PaintedItems::Item item{.name = hugeTextsOf(row).empty() ? scene.textOfRow(index)
                                                             : toQString(searchableText(row, mostOfHugeText)),
                            .description =
                                row.speaker == Speaker::User ? Scene::tr("You") : Scene::tr("Agent")};
    if (const Placement *placement = scene.placementOf(row.id)) {
        item.rect = placement->rect;
        item.isCurrent = scene.currentRow() == row.id;
        if (placement->item->fold() != Fold::Fixed)
            item.isExpanded = placement->item->fold() == Fold::Open;
    }
    return item;
}

} // namespace

void makeAccessible(QWidget &view, Scene &scene)
{
    auto *rows =
        new PaintedItems(view, {.count = [&scene] { return scene.model().rowCount(); },
                                .itemAt = [&scene](int index) { return accessibleRow(scene, index); },
                                .keyAt = [&scene](int index) { return scene.model().rowAt(index).id; },
                                .indexOf = [&scene](quint64 id) { return scene.model().indexOf(id); }});
    view.setAccessibleName(Scene::tr("Conversation"));
    QObject::connect(&scene, &Scene::currentRowChanged, rows,
                     [rows, &scene] { rows->announceCurrent(scene.model().indexOf(scene.currentRow())); });
}

} // namespace sightglass
