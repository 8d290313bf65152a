#include "ui/transcript/items/items.h"

namespace sightglass {
namespace {

/// Only keeps room: a surface is real widgets, which stand on top of it.
class SurfaceItem : public Item
{
protected:
    Face present(const Row &, Document &, RowChange) override { return {}; }
    int pictureHeight() const override { return presentation().formHeight; }
};

} // namespace

std::unique_ptr<Item> makeSurfaceItem()
{
    return std::make_unique<SurfaceItem>();
}

} // namespace sightglass
