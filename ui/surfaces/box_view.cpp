#include "ui/surfaces/views.h"

#include <QPainter>

#include <numeric>

namespace sightglass {
namespace {

using a2ui::Kind;
using Views = std::vector<ComponentView *>;

constexpr int skeletonLines = 3;
constexpr int skeletonLineHeight = 24;

double weightOf(const ComponentView *view)
{
    return std::clamp(view->node().properties["weight"].toDouble().value_or(0), 0.0, 1e6);
}

bool isBlock(const ComponentView *view)
{
    const Kind kind = view->node().kind;
    return kind != Kind::Text && kind != Kind::Icon;
}

/// Lines of text belong together more closely than anything else does, and groups of them least.
int distanceFrom(const ComponentView *view)
{
    const Kind kind = view->node().kind;
    if (kind == Kind::Row && std::ranges::none_of(view->childViews(), isBlock))
        return 8;
    return kind == Kind::Column ? 16 : isBlock(view) ? 12 : 4;
}

int offsetFor(const Json &align, int spare)
{
    return align.is("center") ? spare / 2 : align.is("end") ? spare : 0;
}

/// How much of the spare room along a line lies before its item `index`.
int spareBefore(const Json &justify, int spare, int index, int count)
{
    if (justify.is("spaceBetween"))
        return count > 1 ? spare * index / (count - 1) : 0;
    if (justify.is("spaceAround"))
        return spare * (2 * index + 1) / (2 * count);
    if (justify.is("spaceEvenly"))
        return spare * (index + 1) / (count + 1);
    return offsetFor(justify, spare);
}

/// Takes `excess` from the widest first, so that a short label stays whole beside a paragraph.
void shrink(std::vector<int> &widths, std::span<ComponentView *const> views, int excess)
{
    const int wanted = std::reduce(widths.begin(), widths.end()) - excess;
    const auto capped = [&](size_t index, int cap) {
        return std::min(widths[index], std::max(cap, views[index]->leastWidth()));
    };
    int low = 0;
    for (int high = std::ranges::max(widths); low < high;) {
        const int cap = (low + high + 1) / 2;
        int total = 0;
        for (size_t index = 0; index < widths.size(); ++index)
            total += capped(index, cap);
        std::tie(low, high) = total <= wanted ? std::pair(cap, high) : std::pair(low, cap - 1);
    }
    for (size_t index = 0; index < widths.size(); ++index)
        widths[index] = capped(index, low);
}

/// Row, Column and List.
class BoxView : public ComponentView
{
public:
    using ComponentView::ComponentView;

    int leastWidth() override
    {
        int least = 0;
        for (ComponentView *view : shown())
            least = isRow() ? least + (least ? gap() : 0) + view->leastWidth()
                            : std::max(least, view->leastWidth());
        return least;
    }
    Growth growth() const override
    {
        const auto grows = [](const ComponentView *view) { return view->growth() == Growth::Always; };
        const bool spreads = isRow() && given("justify").string().starts_with("space");
        return spreads || std::ranges::any_of(childViews(), grows) ? Growth::Always : Growth::InColumn;
    }
    bool fillsRowHeight() const override { return true; }
    bool isEmpty() const override
    {
        return !isSkeleton() && std::ranges::all_of(childViews(), &ComponentView::isEmpty);
    }

protected:
    void refresh() override { nameControl(this, {}); }

    int measureWidth() override
    {
        int width = isSkeleton() ? px(240) : 0;
        for (ComponentView *view : shown())
            width = isRow() ? width + (width ? gap() : 0) + view->naturalWidth()
                            : std::max(width, view->naturalWidth());
        return width;
    }

    int measureHeight(int width) override
    {
        int height = isSkeleton() ? px(skeletonLineHeight) * (isRow() ? 1 : skeletonLines) : 0;
        for (const auto &[view, rect] : layOut({width, 0}))
            height = std::max(height, rect.bottom() + 1);
        return height;
    }

    void arrange() override
    {
        for (ComponentView *view : childViews())
            view->setHidden(view->isEmpty());
        for (const auto &[view, rect] : layOut(size()))
            view->place(rect);
    }

    void paintEvent(QPaintEvent *) override
    {
        if (!isSkeleton())
            return;
        QPainter painter(this);
        for (int line = 0; line < skeletonLines; ++line)
            paintSkeletonLine(painter, {0, line * px(skeletonLineHeight), width() * (9 - 2 * line) / 10,
                                        px(skeletonLineHeight)});
    }

private:
    using Places = std::vector<std::pair<ComponentView *, QRect>>;

    bool isRow() const { return node().kind == Kind::Row || given("direction").is("horizontal"); }
    bool stretches() const { return !given("align").exists() || given("align").is("stretch"); }
    int gap() const { return px(std::ranges::count_if(childViews(), isBlock) > 1 ? 12 : 8); }

    Views shown() const
    {
        Views views = childViews();
        std::erase_if(views, std::mem_fn(&ComponentView::isEmpty));
        return views;
    }

    Places layOut(QSize room) const { return isRow() ? layOutRow(room) : layOutColumn(room); }

    Places layOutColumn(QSize room) const
    {
        Places places;
        int y = 0;
        for (ComponentView *view : shown()) {
            const bool fills =
                view->growth() == Growth::Always || (stretches() && view->growth() != Growth::Never);
            const int width = fills ? room.width() : std::min(view->naturalWidth(), room.width());
            if (!places.empty())
                y += px(std::max(distanceFrom(view), distanceFrom(places.back().first)));
            places.emplace_back(view, QRect(offsetFor(given("align"), room.width() - width), y, width,
                                            view->heightFor(width)));
            y += places.back().second.height();
        }
        for (int index = 0; index < std::ssize(places) && room.height() > y; ++index)
            places[index].second.translate(
                0, spareBefore(given("justify"), room.height() - y, index, int(places.size())));
        return places;
    }

    /// What does not fit side by side goes on in another line.
    Places layOutRow(QSize room) const
    {
        const Views views = shown();
        const int between = gap();
        Places places;
        int y = 0;
        for (size_t first = 0, last = 0; first < views.size(); first = last) {
            for (int needed = -between; last < views.size(); ++last) {
                needed += between + (weightOf(views[last]) > 0 ? px(40) : views[last]->leastWidth());
                if (needed > room.width() && last > first)
                    break;
            }
            const int leastHeight = first == 0 && last == views.size() ? room.height() : 0;
            y += between
               + layOutLine(std::span(views).subspan(first, last - first), {0, y, room.width(), leastHeight},
                            places);
        }
        return places;
    }

    /// Returns the height of the line.
    int layOutLine(std::span<ComponentView *const> views, const QRect &line, Places &places) const
    {
        const int count = int(views.size());
        const int between = gap();
        const int room = line.width() - between * (count - 1);
        const std::vector<int> widths = widthsFor(views, room);
        const int spare = std::max(room - std::reduce(widths.begin(), widths.end()), 0);
        int height = line.height();
        std::vector<int> baselines;
        for (int index = 0; index < count; ++index) {
            height = std::max(height, views[index]->heightFor(widths[index]));
            baselines.push_back(views[index]->baselineAt(widths[index]));
        }
        // Words of different sizes read as one line only if they stand on one.
        const auto [highest, lowest] = std::ranges::minmax(baselines);
        const bool isText = highest > 0;
        const bool hasFields =
            std::ranges::any_of(views, [](const auto *view) { return view->node().isInput(); });

        for (int index = 0, x = 0; index < count; x += widths[index++] + between) {
            ComponentView *view = views[index];
            const bool fills = view->fillsRowHeight() && (stretches() || view->node().kind == Kind::Divider);
            const int own = fills ? height : view->heightFor(widths[index]);
            // A field has its label above it, and a button stands level with its box.
            const Json align = !stretches()           ? given("align")
                             : !hasFields             ? "center"
                             : view->node().isInput() ? "start"
                                                      : "end";
            const int top = isText ? lowest - baselines[index] : offsetFor(align, height - own);
            places.emplace_back(view, QRect(x + spareBefore(given("justify"), spare, index, count),
                                            line.top() + top, widths[index], own));
        }
        return height;
    }

    /// A weight alone decides a width, whatever the content, so that columns line up from row to row.
    std::vector<int> widthsFor(std::span<ComponentView *const> views, int room) const
    {
        const bool hasWeights =
            std::ranges::any_of(views, [](const auto *view) { return weightOf(view) > 0; });
        std::vector<int> widths;
        std::vector<double> shares;
        int reserved = 0;
        for (ComponentView *view : views) {
            const bool grows = given("justify").is("stretch") || view->growth() == Growth::Always;
            shares.push_back(hasWeights ? weightOf(view) : double(grows));
            widths.push_back(weightOf(view) > 0 ? 0 : std::min(view->naturalWidth(), room));
            reserved += weightOf(view) > 0 ? std::min(view->leastWidth(), room / int(views.size())) : 0;
        }
        if (const int excess = std::reduce(widths.begin(), widths.end()) + reserved - room; excess > 0)
            shrink(widths, views, excess);
        const int spare = std::max(room - std::reduce(widths.begin(), widths.end()), 0);
        const double total = std::reduce(shares.begin(), shares.end());
        for (size_t index = 0; index < widths.size() && total > 0; ++index)
            widths[index] += int(spare * shares[index] / total);
        return widths;
    }
};

} // namespace

ComponentView *makeBoxView(SurfaceContext &surface, QWidget *parent)
{
    return new BoxView(surface, parent);
}

} // namespace sightglass
