#include "ui/markdown/markdown_stream.h"
#include "ui/markdown/parser.h"
#include "ui/transcript/items/items.h"

#include <QPainter>

namespace sightglass {
namespace {

/// The first line of some Markdown, without its markup.
QString firstLineOf(const PagedText &markdown)
{
    constexpr size_t enough = 400;
    const std::vector<Block> blocks = parseMarkdown(markdown.opening(enough)).blocks;
    return blocks.empty() || blocks[0].texts.empty() ? QString() : blocks[0].texts[0].string;
}

class MarkdownItem : public Item
{
protected:
    using Item::Item;

    void fill(Document &body, const Row &row, Fold fold, RowChange change)
    {
        body.offerTools(presentation().toggles, presentation().showsAll);
        const bool isMarkdown = fold != Fold::Closed && !hasHugeText(row);
        const bool isStreaming = isMarkdown && row.progress == Progress::Active;
        if (!isStreaming || change == RowChange::Any) {
            m_stream = {};
            std::string().swap(m_streamed);
        }
        const bool isWhole = isMarkdown && !isStreaming;
        const std::optional<PagedText> before =
            std::exchange(m_wholeText, isWhole ? std::optional(row.text) : std::nullopt);
        if (isStreaming)
            body.apply(m_stream.advance(m_streamed += row.text.read(m_streamed.size())));
        else if (fold == Fold::Closed)
            body.setBlocks({});
        else if (!isMarkdown)
            body.setBlocks({hugeMessageBlock(row, presentation())});
        else if (!before || *before != row.text)
            body.setBlocks(parseMarkdown(row.text.read()).blocks);
    }

private:
    std::optional<PagedText> m_wholeText; ///< A row also changes when only its standing does.
    MarkdownStream m_stream;
    std::string m_streamed;
};

class AssistantItem : public MarkdownItem
{
public:
    AssistantItem()
        : MarkdownItem(Type::Prose)
    {
    }

private:
    Face present(const Row &row, Document &body, RowChange change) override
    {
        const Standing standing = row.as<TextRow>()->standing;
        const bool isIntermediate = standing == Standing::Intermediate;
        const QString author = presentation().isNamedByGroup ? QString() : openingOf(row.author);
        Face face{.header = {.title = author, .titleColor = Color::Muted},
                  .color = isIntermediate ? Color::Muted : Color::Text,
                  .caret = row.progress == Progress::Active,
                  .usesSideRoom = true};
        if (isIntermediate && presentation().foldsIntermediateText) {
            face.fold = presentation().fold(false);
            face.header.icon = Icon::Message;
            face.header.iconColor = Color::Faint;
            face.header.detail = face.fold == Fold::Closed ? firstLineOf(row.text) : tr("Said along the way");
        }
        if (face.fold != Fold::Fixed || !author.isEmpty())
            face.header.style = RowHeader::Style::Bare;
        if (!row.delivery->recipient.empty())
            face.header.detail = tr("to %1").arg(openingOf(row.delivery->recipient));
        face.header.pill = pillOf(row.delivery->state);
        // A run that was stopped on purpose says so in a row of its own.
        if (standing == Standing::Incomplete && row.progress == Progress::Failed)
            face.footnote = Pill{tr("Cut short"), Color::Warning, Icon::TriangleAlert};
        fill(body, row, face.fold, change);
        return face;
    }
};

class PreviewItem : public MarkdownItem
{
public:
    PreviewItem()
        : MarkdownItem(Type::Prose)
    {
    }

private:
    Face present(const Row &row, Document &body, RowChange change) override
    {
        fill(body, row, Fold::Fixed, change);
        return {.color = Color::Faint, .caret = true, .footnote = Pill{tr("Preview"), Color::Muted}};
    }
};

class ReasoningItem : public MarkdownItem
{
    Face present(const Row &row, Document &body, RowChange change) override
    {
        const bool isActive = row.progress == Progress::Active;
        Face face{.header = {.style = RowHeader::Style::Bare,
                             .icon = Icon::Brain,
                             .iconColor = Color::Reasoning,
                             .title = titleOf(row),
                             .titleColor = Color::Muted},
                  .fold = row.text.empty() ? Fold::Fixed : presentation().fold(isActive),
                  .margins = {px(24), px(4), 0, 0},
                  .color = Color::Faint,
                  .caret = isActive};
        if (isHidden(row))
            face.header.icon = Icon::Lock;
        if (face.fold == Fold::Closed)
            face.header.detail = firstLineOf(row.text);
        fill(body, row, face.fold, change);
        return face;
    }

    void paintFrame(QPainter &painter) override
    {
        painter.fillRect(px(8) - 1, bodyRect().top(), 1, bodyRect().height(), theme().buttonOutline());
    }

    static bool isHidden(const Row &row) { return row.as<ReasoningRow>()->encrypted && row.text.empty(); }

    static QString titleOf(const Row &row)
    {
        if (isHidden(row))
            return tr("Reasoning hidden by the provider");
        if (row.progress == Progress::Active)
            return tr("Thinking");
        const QString duration = durationOf(row);
        return duration.isEmpty() ? tr("Thought") : tr("Thought for %1").arg(duration);
    }
};

} // namespace

std::unique_ptr<Item> makeAssistantItem()
{
    return std::make_unique<AssistantItem>();
}

std::unique_ptr<Item> makePreviewItem()
{
    return std::make_unique<PreviewItem>();
}

std::unique_ptr<Item> makeReasoningItem()
{
    return std::make_unique<ReasoningItem>();
}

} // namespace sightglass
