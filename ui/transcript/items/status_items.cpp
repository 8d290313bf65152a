#include "ui/theme/wording.h"
#include "ui/transcript/items/items.h"

namespace sightglass {
namespace {

class ErrorItem : public Item
{
    Face present(const Row &row, Document &body, RowChange) override
    {
        const ErrorRow &error = *row.as<ErrorRow>();
        Face face = card({.icon = Icon::CircleX,
                          .iconColor = Color::Danger,
                          .title = tr("Error"),
                          .titleColor = Color::Danger,
                          .detail = openingOf(error.code),
                          .detailType = Type::Data});
        face.fill = theme().tint(Color::Danger);
        face.edge = mix(face.fill, theme().color(Color::Danger), 0.25);
        face.margins.setLeft(px(36));
        if (error.canReload && !presentation().readOnly)
            face.header.buttons.push_back({tr("Reload"), Hotspot::Action::Reload});
        if (const auto wait = presentation().retryWait.count(); wait > 0 && !presentation().readOnly)
            face.header.note =
                tr("Retry in %1").arg(wait < 60 ? tr("%1 s").arg(wait) : durationText(1000 * double(wait)));
        else if (error.canRetry && !presentation().readOnly)
            face.header.buttons.push_back(
                {presentation().retryContinues ? tr("Continue") : tr("Retry"), Hotspot::Action::Retry});

        std::vector<Block> blocks{plainBlock(toQString(row.text.read()))};
        if (!error.details.empty()) {
            face.fold = presentation().fold(false);
            const bool isOpen = face.fold == Fold::Open;
            face.header.buttons.push_back(
                {isOpen ? tr("Hide details") : tr("Details"), Hotspot::Action::Fold});
            if (isOpen)
                blocks.push_back(dataBlock(tr("From the server"), error.details, presentation()));
        }
        body.setBlocks(std::move(blocks));
        return face;
    }
};

class NoticeItem : public Item
{
    Face present(const Row &row, Document &body, RowChange) override
    {
        if (row.as<NoticeRow>()->canContinue && !presentation().readOnly) {
            body.setBlocks({});
            return card({.icon = Icon::Pause,
                         .title = openingOf(row.text.read()),
                         .titleType = Type::Interface,
                         .buttons = {{tr("Continue"), Hotspot::Action::Retry}}});
        }
        if (row.as<NoticeRow>()->canReload && !presentation().readOnly) {
            body.setBlocks({});
            return card({.icon = Icon::Info,
                         .title = openingOf(row.text.read()),
                         .titleType = Type::Interface,
                         .buttons = {{tr("Reload"), Hotspot::Action::Reload}}});
        }
        Face face{.margins = {px(24), 0, 0, 0}, .color = Color::Faint};
        // A harness's note may run to pages, and would bury the conversation.
        constexpr size_t longestUnfolded = 200;
        if (row.text.size() > longestUnfolded || std::ranges::count(row.text.read(), '\n') > 2) {
            face.fold = presentation().fold(false);
            face.header = {.style = RowHeader::Style::Bare,
                           .icon = Icon::Info,
                           .iconColor = Color::Faint,
                           .title = tr("Note"),
                           .titleColor = Color::Muted,
                           .detail = face.fold == Fold::Closed ? openingOf(row.text.read()) : QString()};
        }
        body.setBlocks(face.fold == Fold::Closed ? std::vector<Block>()
                                                 : std::vector{plainBlock(toQString(row.text.read()))});
        return face;
    }

    void paintFrame(QPainter &painter) override
    {
        if (header().style != RowHeader::Style::None) {
            Item::paintFrame(painter);
            return;
        }
        const QRect icon(0, 0, px(metrics::iconSize), theme().lineHeight(Type::Interface));
        paintIcon(painter, icon, Icon::Info, Color::Faint);
    }
};

} // namespace

std::unique_ptr<Item> makeErrorItem()
{
    return std::make_unique<ErrorItem>();
}

std::unique_ptr<Item> makeNoticeItem()
{
    return std::make_unique<NoticeItem>();
}

} // namespace sightglass
