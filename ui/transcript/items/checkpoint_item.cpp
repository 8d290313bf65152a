#include "ui/transcript/items/items.h"

#include <QPainter>

namespace sightglass {
namespace {

constexpr int lineHeight = 20;
constexpr int labelGap = 12;

/// A hairline with its label in the middle.
class CheckpointItem : public Item
{
public:
    Hotspot hotspotAt(QPoint point) override
    {
        return {presentation().canRerun && forkRect().contains(point) ? Hotspot::Action::Fork
                                                                      : Hotspot::Action::None};
    }

private:
    Face present(const Row &row, Document &, RowChange) override
    {
        Face face{.header = {.title = row.text.empty()
                                        ? tr("Checkpoint")
                                        : tr("Checkpoint before %1").arg(openingOf(row.text.read()))}};
        if (presentation().canRerun)
            face.header.buttons.push_back({forkText(), Hotspot::Action::Fork});
        return face;
    }

    int pictureHeight() const override { return px(lineHeight); }

    void paintFrame(QPainter &painter) override
    {
        const QRect content = contentRect();
        const QColor line = theme().color(Color::Border);
        painter.fillRect(0, height() / 2, content.left() - px(labelGap), 1, line);
        painter.fillRect(content.right() + px(labelGap), height() / 2,
                         width() - content.right() - px(labelGap), 1, line);
        paintIcon(painter, QRect(content.left(), 0, px(14), height()), Icon::GitCommit, Color::Faint);
        paintText(painter, content.adjusted(px(20), 0, -forkRect().width(), 0), header().title,
                  Type::Secondary, Color::Faint);
        // While it cannot be used it is dimmed and not removed, so that the label holds still.
        paintText(painter, forkRect(), forkText(), Type::Secondary,
                  presentation().canRerun ? Color::Accent : Color::Faint, Qt::AlignRight);
    }

    static QString forkText() { return tr("Fork from here"); }
    int forkWidth() const
    {
        return presentation().readOnly ? 0 : px(labelGap) + textWidth(forkText(), Type::Secondary);
    }

    QRect contentRect() const
    {
        const int wanted = px(20) + textWidth(header().title, Type::Secondary) + forkWidth();
        const int taken = std::min(wanted, width() - 4 * px(labelGap));
        return {(width() - taken) / 2, 0, taken, px(lineHeight)};
    }

    QRect forkRect() const
    {
        return {contentRect().right() + 1 - forkWidth(), 0, forkWidth(), px(lineHeight)};
    }
};

} // namespace

std::unique_ptr<Item> makeCheckpointItem()
{
    return std::make_unique<CheckpointItem>();
}

} // namespace sightglass
