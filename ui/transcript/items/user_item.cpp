#include "core/transcript/attached_text.h"
#include "ui/transcript/items/items.h"

namespace sightglass {
namespace {

constexpr int paddingX = 14;
constexpr int paddingY = 9;

/// The width of the longest line, or simply a lot if finding that out would be slow.
int widestLine(const Block &block)
{
    constexpr size_t measuredLines = 20;
    constexpr int measuredLength = 200;
    int widest = 0;
    for (const Text &line : block.texts) {
        if (block.texts.size() > measuredLines || line.string.size() > measuredLength)
            return px(metrics::columnWidth);
        widest = std::max(widest, TextLayout::naturalWidthOf(line, TextLook::of(Type::Prose)));
    }
    return widest;
}

/// The words as they were typed, and then each text file as code.
std::vector<Block> blocksOfMessage(const std::string &text)
{
    const auto [words, files] = splitAttachedTexts(text);
    std::vector<Block> blocks;
    if (!words.empty() || files.empty())
        blocks.push_back(plainBlock(toQString(words)));
    for (const AttachedText &file : files) {
        const QString source = toQString(file.text);
        blocks.push_back(codeBlockOf(QStringView(source).chopped(source.endsWith(u'\n') ? 1 : 0)));
        Block &code = blocks.back();
        code.label = toQString(file.name);
        code.labelIsName = code.startsFolded = true;
        code.language = code.label.section(u'.', -1);
        code.source = source;
    }
    return blocks;
}

/// Who sent it to whom, and how far it has come, as far as any of that is worth saying.
std::optional<Pill> footnoteOf(const Row &row)
{
    constexpr int longestName = 40;
    const QString recipient = openingOf(row.delivery->recipient).left(longestName);
    QString address = openingOf(row.author).left(longestName);
    if (!recipient.isEmpty())
        address = address.isEmpty() ? Item::tr("To %1").arg(recipient)
                                    : Item::tr("%1 to %2").arg(address, recipient);
    std::optional<Pill> pill = pillOf(row.delivery->state);
    if (pill && !address.isEmpty())
        pill->text = address + " · " + pill->text;
    return pill || address.isEmpty() ? pill : Pill{address, Color::Muted};
}

class UserItem : public Item
{
public:
    UserItem()
        : Item(Type::Prose)
    {
    }

private:
    Face present(const Row &row, Document &body, RowChange change) override
    {
        body.offerTools(presentation().toggles, presentation().showsAll);
        if (hasHugeText(row))
            body.setBlocks({hugeMessageBlock(row, presentation())});
        else if (change != RowChange::None)
            body.setBlocks(blocksOfMessage(row.text.read()));
        m_textWidth.reset();
        Face face{.footnoteAlignment = Qt::AlignRight};
        if (row.progress == Progress::Failed)
            face.footnote = Pill{tr("Not sent"), Color::Danger, Icon::CircleX};
        else
            face.footnote = footnoteOf(row);
        return face;
    }

    QMargins bodyMargins() const override
    {
        if (const Block &last = body().blockAt(body().blockCount() - 1); !m_textWidth)
            m_textWidth = last.kind == Block::Kind::Code ? px(metrics::columnWidth) : widestLine(last);
        const int text = std::min(*m_textWidth, width() * 4 / 5 - 2 * px(paddingX));
        return {width() - text - px(paddingX), px(paddingY), px(paddingX), px(paddingY)};
    }

    void paintFrame(QPainter &painter) override
    {
        const QRect bubble = bodyRect().adjusted(-px(paddingX), -px(paddingY), px(paddingX), px(paddingY));
        paintBox(painter, bubble, metrics::bubbleRadius, theme().color(Color::Hover),
                 presentation().isBeingEdited ? theme().color(Color::Accent) : QColor());
    }

    // Found on demand, since an item that is made only to copy its text needs no width.
    mutable std::optional<int> m_textWidth;
};

} // namespace

std::unique_ptr<Item> makeUserItem()
{
    return std::make_unique<UserItem>();
}

} // namespace sightglass
