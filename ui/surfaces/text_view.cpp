#include "core/json/text.h"
#include "ui/markdown/document.h"
#include "ui/markdown/links.h"
#include "ui/markdown/parser.h"
#include "ui/surfaces/views.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>
#include <QLabel>
#include <QMouseEvent>
#include <QPainter>

namespace sightglass {
namespace {

constexpr size_t longestLabel = 4096;

void openLink(const QString &link)
{
    if (const QUrl url = openableUrl(link); !url.isEmpty())
        QDesktopServices::openUrl(url);
}

/// All of the agent's text is escaped, so the only tags are these.
QString htmlOf(const Text &text)
{
    QString html;
    int done = 0;
    for (const auto &[start, length, style] : text.spans) {
        QString piece = text.string.mid(start, length).toHtmlEscaped();
        for (const auto &[applies, tag] :
             {std::pair(style.bold, "b"), {style.italic, "i"}, {style.struck, "s"}}) {
            if (applies)
                piece = QStringLiteral("<%1>%2</%1>").arg(QLatin1String(tag), piece);
        }
        if (style.code)
            piece = QStringLiteral("<span style=\"font-family:'%1'\">%2</span>")
                        .arg(theme().font(Type::Code).families().value(0), piece);
        if (const QUrl url = openableUrl(style.link); !url.isEmpty())
            piece = QStringLiteral("<a href=\"%1\">%2</a>")
                        .arg(url.toString(QUrl::FullyEncoded).toHtmlEscaped(), piece);
        html += text.string.mid(done, start - done).toHtmlEscaped() + piece;
        done = start + length;
    }
    return html + text.string.mid(done).toHtmlEscaped();
}

/// A value such as "-" or "1." is not the empty list that Markdown takes it for.
std::vector<Block> blocksOf(const std::string &source)
{
    constexpr std::string_view marks = "#*_`[]<>|~&\\\n-+.:@";
    std::vector<Block> blocks;
    if (source.find_first_of(marks) != std::string::npos)
        blocks = parseMarkdown(source).blocks;
    if (blocks.empty() || (blocks.size() == 1 && joinLines(blocks.front().texts).isEmpty()))
        return {plainBlock(toQString(trimmed(source)))};
    // Nor is a line such as "- Qty:" a list of one.
    if (Block &only = blocks.front(); blocks.size() == 1 && only.isInList() && only.texts.size() == 1
                                      && only.kind == Block::Kind::Paragraph
                                      && only.containers.front().kind <= Container::Kind::Number) {
        const QString marker = toQString(trimmed(source)).section(u' ', 0, 0) + u' ';
        only.containers.clear();
        only.texts.front().string.prepend(marker);
        for (Text::Span &span : only.texts.front().spans)
            span.start += int(marker.size());
    }
    return blocks;
}

/// One paragraph or heading is a label, which can be aligned and selected. More is a document.
class TextView : public ComponentView
{
public:
    TextView(SurfaceContext &context, QWidget *parent)
        : ComponentView(context, parent)
        , m_label(new QLabel(this))
    {
        m_label->setWordWrap(true);
        connect(m_label, &QLabel::linkActivated, this, openLink);
    }

    int leastWidth() override { return std::min(naturalWidth(), px(m_document ? 200 : 96)); }
    int baselineAt(int width) override
    {
        return !m_document && m_isOneLine && width >= naturalWidth() ? m_label->fontMetrics().ascent() : 0;
    }
    bool isEmpty() const override { return !isSkeleton() && accessibleName().isEmpty(); }

protected:
    void refresh() override
    {
        const std::string source = node().text("text");
        std::vector<Block> blocks = blocksOf(source);
        const Block &first = blocks.front();
        QStringList words;
        for (const Block &block : blocks)
            words << joinLines(block.texts);
        setAccessibleName(words.join(u'\n'));

        const bool isSimple = blocks.size() == 1 && first.containers.empty() && source.size() <= longestLabel
                           && (first.kind == Block::Kind::Paragraph || first.kind == Block::Kind::Heading);
        m_document.reset();
        styleLabel(first.level);
        if (isSimple) {
            fillLabel(first);
        } else {
            m_document.emplace().setBlocks(std::move(blocks));
            setMouseTracking(true);
        }
        m_label->setHidden(isSkeleton() || !isSimple);
    }

    int measureWidth() override
    {
        if (isSkeleton() || m_document)
            return px(isSkeleton() ? 120 : metrics::columnWidth);
        if (m_label->textFormat() == Qt::PlainText)
            return m_label->fontMetrics().size(0, m_label->text()).width() + 2;
        m_label->setWordWrap(false);
        const int width = m_label->sizeHint().width();
        m_label->setWordWrap(true);
        return width + 2;
    }

    int measureHeight(int width) override
    {
        const int line = m_label->fontMetrics().height();
        if (isSkeleton() || !m_document)
            return (isSkeleton() || (width >= naturalWidth() && m_isOneLine) ? line
                                                                             : m_label->heightForWidth(width))
                 + px(2);
        m_document->setWidth(width);
        m_document->measure(0, std::numeric_limits<int>::max());
        return m_document->height();
    }

    void arrange() override
    {
        const ComponentView *column = parentView();
        const Json &align =
            column && column->node().kind != a2ui::Kind::Row ? column->node().properties["align"] : Json();
        const bool isCentred = align.is("center") || (column && column->node().kind == a2ui::Kind::Button);
        m_label->setAlignment(Qt::AlignVCenter
                              | (isCentred         ? Qt::AlignHCenter
                                 : align.is("end") ? Qt::AlignRight
                                                   : Qt::AlignLeft));
        m_label->setGeometry(0, 0, width(), heightFor(width()));
    }

    void paintEvent(QPaintEvent *event) override
    {
        if (!isSkeleton() && !m_document)
            return;
        QPainter painter(this);
        if (isSkeleton())
            paintSkeletonLine(painter, {0, 0, std::min(width(), px(200)), heightFor(width())});
        else
            m_document->paint(painter, {.exposed = event->rect(), .color = ink(Color::Text)});
    }

    /// A label that can be selected costs several times as much, so it becomes one only under the pointer.
    void enterEvent(QEnterEvent *) override
    {
        m_label->setTextInteractionFlags(m_label->textInteractionFlags() | Qt::TextSelectableByMouse);
    }

    void mouseMoveEvent(QMouseEvent *event) override
    {
        if (m_document)
            setCursor(m_document->hotspotAt(event->pos()).isButton() ? Qt::PointingHandCursor
                                                                     : Qt::ArrowCursor);
    }

    void mousePressEvent(QMouseEvent *event) override
    {
        const Hotspot hotspot =
            m_document && event->button() == Qt::LeftButton ? m_document->hotspotAt(event->pos()) : Hotspot();
        if (hotspot.action == Hotspot::Action::OpenLink)
            openLink(hotspot.text);
        else if (hotspot.action == Hotspot::Action::Copy)
            QGuiApplication::clipboard()->setText(hotspot.text);
        else
            event->ignore();
    }

private:
    void styleLabel(int headingLevel)
    {
        constexpr std::array headingSizes = {26, 20, 17, 15, 14, 14};
        const std::string &variant = given("variant").string();
        const int level = variant.size() == 2 && variant[0] == 'h' ? variant[1] - '0' : headingLevel;
        const bool isHeading = level >= 1 && level <= std::ssize(headingSizes);
        const bool isCaption = variant == "caption" && !isHeading;
        QFont font = theme().font(isHeading ? Type::PaneTitle : isCaption ? Type::Secondary : Type::Prose);
        if (isHeading)
            font.setPixelSize(px(headingSizes[level - 1]));
        // Qt ignores the variation selector, and the text font has some emoji in monochrome.
        if (const QString &words = accessibleName(); words.size() == 2 && words.endsWith(QChar(0xFE0F)))
            font.setFamilies({"Noto Color Emoji", "Apple Color Emoji", "Segoe UI Emoji"});
        m_label->setFont(font);
        QPalette colors = m_label->palette();
        colors.setColor(QPalette::WindowText, theme().color(ink(isCaption ? Color::Muted : Color::Text)));
        m_label->setPalette(colors);
    }

    void fillLabel(const Block &block)
    {
        const bool isRich =
            std::ranges::any_of(block.texts, [](const Text &text) { return !text.spans.empty(); });
        QStringList lines;
        for (const Text &text : block.texts)
            lines << (isRich ? htmlOf(text) : text.string);
        m_isOneLine = lines.size() == 1;
        m_label->setTextFormat(isRich ? Qt::RichText : Qt::PlainText);
        m_label->setText(lines.join(isRich ? "<br>" : "\n"));
        if (isRich && m_label->text().contains(u"<a "))
            m_label->setTextInteractionFlags(Qt::TextBrowserInteraction);
    }

    QLabel *m_label;
    std::optional<Document> m_document;
    bool m_isOneLine = true;
};

} // namespace

ComponentView *makeTextView(SurfaceContext &surface, QWidget *parent)
{
    return new TextView(surface, parent);
}

} // namespace sightglass
