#include "ui/widgets/json_view.h"

#include "ui/theme/painting.h"
#include "ui/theme/wording.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace sightglass {
namespace {

constexpr int rowHeight = 22;
constexpr int margin = 20;
constexpr int indent = 14;
constexpr int deepestIndent = 8;

struct Token {
    QString text;
    Color color;
};

QString quoted(const std::string &text)
{
    constexpr size_t longest = 1000;
    return QString::fromStdString(Json(std::string_view(text).substr(0, longest)).serialize());
}

Token valueToken(const JsonLines::Line &line)
{
    const Json &value = *line.value;
    if (value.isString())
        return {quoted(value.string()), Color::Success};
    if (!value.isObject() && !value.isArray())
        return {QString::fromStdString(value.serialize()), Color::Warning};
    const QString brackets = value.isObject() ? "{}" : "[]";
    if (line.folded) {
        const QString count = countText(qint64(value.size()), value.isObject() ? Noun::Key : Noun::Item);
        return {brackets.front() + count + brackets.back(), Color::Faint};
    }
    return {value.size() == 0 ? brackets : brackets.mid(line.closes ? 1 : 0, 1), Color::Faint};
}

QList<Token> tokensOf(const JsonLines::Line &line)
{
    QList<Token> tokens;
    if (line.key)
        tokens << Token{quoted(*line.key), Color::Muted} << Token{": ", Color::Faint};
    tokens << valueToken(line);
    if (line.hasComma)
        tokens << Token{",", Color::Faint};
    return tokens;
}

void paintLine(QPainter &painter, const QRect &rect, const JsonLines::Line &line)
{
    const Theme &look = theme();
    if (line.changed) {
        painter.fillRect(rect, mix(look.color(Color::Chrome), look.color(Color::Accent), 0.1));
        painter.fillRect(rect.left(), rect.top(), 2, rect.height(), look.color(Color::Accent));
    }
    QRect rest =
        rect.adjusted(look.px(margin + indent * std::min(line.depth, deepestIndent)), 0, -look.px(8), 0);
    if (!line.closes && (line.value->isObject() || line.value->isArray()) && line.value->size() > 0) {
        paintIcon(painter, QRect(rest.left() - look.px(15), rest.top(), look.px(12), rest.height()),
                  line.folded ? Icon::ChevronRight : Icon::ChevronDown, Color::Faint);
    }
    for (const Token &token : tokensOf(line)) {
        paintText(painter, rest, token.text, Type::Data, token.color);
        rest.setLeft(rest.left() + textWidth(token.text, Type::Data));
        if (rest.width() <= 0)
            break;
    }
}

} // namespace

JsonView::JsonView()
    : m_accessibleLines(
          new PaintedItems(*this, {.count = [this] { return m_lines.count(); },
                                   .itemAt = [this](int index) { return accessibleLine(index); }}))
{
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::TabFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAutoFillBackground(false);
    followTheme(this, [this] { fitToLines(); });
}

void JsonView::reset(const Json &value)
{
    m_lines.reset(value);
    if (!m_isSelectable)
        m_selected.reset();
    fitToLines();
    verticalScrollBar()->setValue(0);
}

void JsonView::change(const Json &value)
{
    if (m_lines.change(value))
        fitToLines();
}

void JsonView::compare(const Json &before, const Json &after)
{
    m_lines.change(before);
    m_lines.clearMarks();
    m_lines.change(after);
    fitToLines();
}

void JsonView::setSelectable()
{
    m_isSelectable = true;
    setFocusPolicy(Qt::StrongFocus);
}

void JsonView::select(std::vector<std::string> path)
{
    m_selected = std::move(path);
    QScrollBar *bar = verticalScrollBar();
    if (const int line = selectedLine(); line >= 0)
        bar->setValue(std::clamp(bar->value(), line - std::max(0, bar->pageStep() - 1), line));
    viewport()->update();
    if (hasFocus())
        m_accessibleLines->announceCurrent(selectedLine());
    emit selectionChanged();
}

void JsonView::foldMember(std::string_view key)
{
    m_lines.foldMember(key);
    fitToLines();
}

QString JsonView::lineText(int index) const
{
    QString text;
    for (const Token &token : tokensOf(m_lines.line(index)))
        text += token.text;
    return text;
}

QSize JsonView::sizeHint() const
{
    return minimumSizeHint();
}

QSize JsonView::minimumSizeHint() const
{
    return {0, heightOf(std::min(m_lines.count(), 4))};
}

void JsonView::paintEvent(QPaintEvent *)
{
    QPainter painter(viewport());
    QRect rect(0, 0, viewport()->width(), heightOf(1));
    for (int index = verticalScrollBar()->value(); index < m_lines.count() && rect.top() < height();
         ++index) {
        JsonLines::Line line = m_lines.line(index);
        if (index == selectedLine()) {
            painter.fillRect(rect, theme().color(Color::Selected));
            line.changed = false;
        }
        paintLine(painter, rect, line);
        rect.translate(0, rect.height());
    }
    if (hasFocus())
        paintFocusRing(painter, viewport()->rect(), metrics::inlineRadius);
}

void JsonView::keyPressEvent(QKeyEvent *event)
{
    const int step = int(event->key() == Qt::Key_Down) - int(event->key() == Qt::Key_Up);
    if (event->key() == Qt::Key_Space && selectedLine() >= 0) {
        m_lines.toggleFold(selectedLine());
        return fitToLines();
    }
    // Where a click only folds, a selection is still how the keyboard says what to fold.
    if (step == 0)
        return QAbstractScrollArea::keyPressEvent(event);
    for (int index = selectedLine() + step; index >= 0 && index < m_lines.count(); index += step) {
        if (!m_lines.line(index).closes)
            return select(m_lines.pathOf(index));
    }
}

void JsonView::mousePressEvent(QMouseEvent *event)
{
    if (const int index = lineAt(event->pos().y());
        event->button() == Qt::LeftButton && index < m_lines.count()) {
        // The first click selects a container, and the next folds it.
        if (m_isSelectable && index != selectedLine())
            return select(m_lines.pathOf(index));
        m_lines.toggleFold(index);
        fitToLines();
    }
}

void JsonView::resizeEvent(QResizeEvent *)
{
    fitToLines();
}

bool JsonView::viewportEvent(QEvent *event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    const int index = lineAt(help->y());
    QToolTip::showText(help->globalPos(), index < m_lines.count() ? plainToolTip(lineText(index)) : QString(),
                       this);
    return true;
}

void JsonView::fitToLines()
{
    constexpr int moreThanAScreen = 200;
    setMaximumHeight(heightOf(std::min(m_lines.count(), moreThanAScreen)));
    const int visible = viewport()->height() / heightOf(1);
    verticalScrollBar()->setPageStep(visible);
    verticalScrollBar()->setRange(0, std::max(0, m_lines.count() - visible));
    viewport()->update();
}

int JsonView::lineAt(int y) const
{
    return verticalScrollBar()->value() + y / heightOf(1);
}

PaintedItems::Item JsonView::accessibleLine(int index) const
{
    const QRect band(0, heightOf(index - verticalScrollBar()->value()), viewport()->width(), heightOf(1));
    return {lineText(index), m_lines.line(index).changed ? tr("changed") : QString(),
            band & viewport()->rect(), index == selectedLine()};
}

int JsonView::heightOf(int lineCount) const
{
    return lineCount * theme().px(rowHeight);
}

} // namespace sightglass
