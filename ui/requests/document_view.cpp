#include "ui/requests/document_view.h"

#include "ui/markdown/document_text.h"
#include "ui/markdown/links.h"
#include "ui/theme/painting.h"
#include "ui/theme/wording.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace sightglass {
namespace {

// A layout cuts off a widget that is very tall, so a longer document scrolls in a view of the second height.
constexpr int tallestView = 40'000;
constexpr int scrollingView = 600;
/// This much is measured before it is painted, so that a short document has its true height at once.
constexpr int measuredAhead = 2000;

} // namespace

DocumentView::DocumentView(const QString &name, Source source, Type prose, Color color)
    : m_source(std::move(source))
    , m_state{.color = color}
{
    setAccessibleName(name);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAutoFillBackground(false);
    viewport()->setMouseTracking(true);
    followTheme(this, [this, prose] {
        m_document = Document(prose);
        fill();
    });
}

void DocumentView::setSource(Source source)
{
    m_source = std::move(source);
    fill();
}

void DocumentView::setShowsAll(bool showsAll)
{
    m_showsAll = showsAll;
    fill();
}

QString DocumentView::text() const
{
    return textIn(m_document, TextRange::all());
}

bool DocumentView::viewportEvent(QEvent *event)
{
    if (event->type() == QEvent::Leave) {
        m_state.pointer.reset();
        viewport()->update();
    } else if (event->type() == QEvent::ToolTip) {
        const auto *help = static_cast<QHelpEvent *>(event);
        const Hotspot hotspot = hotspotAt(help->pos());
        const bool isLink = hotspot.action == Hotspot::Action::OpenLink;
        QToolTip::showText(help->globalPos(), isLink ? plainToolTip(linkToolTip(hotspot.text)) : QString(),
                           this);
        return true;
    }
    return QAbstractScrollArea::viewportEvent(event);
}

void DocumentView::paintEvent(QPaintEvent *event)
{
    const int scrolled = verticalScrollBar()->value();
    const int heightBefore = m_document.height();
    m_state.exposed = event->rect().translated(0, scrolled);
    m_state.selection = selection();
    m_document.measure(m_state.exposed.top(), m_state.exposed.bottom() + 1);
    if (m_document.height() != heightBefore)
        QMetaObject::invokeMethod(this, &DocumentView::fitHeight, Qt::QueuedConnection);
    QPainter painter(viewport());
    painter.translate(0, -scrolled);
    m_document.paint(painter, m_state);
    if (hasFocus() && m_showsFocus)
        paintFocusRing(painter, viewport()->rect().translated(0, scrolled), metrics::cardRadius);
}

void DocumentView::resizeEvent(QResizeEvent *event)
{
    if (event->size().width() != event->oldSize().width())
        layOut();
}

void DocumentView::keyPressEvent(QKeyEvent *event)
{
    if (event->matches(QKeySequence::Copy))
        QGuiApplication::clipboard()->setText(m_anchor == m_cursor ? text()
                                                                   : textIn(m_document, selection()));
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        event->modifiers() & Qt::ControlModifier ? event->ignore() : setShowsAll(!m_showsAll);
    else
        QAbstractScrollArea::keyPressEvent(event);
}

void DocumentView::focusInEvent(QFocusEvent *event)
{
    m_showsFocus = event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason;
    viewport()->update();
}

void DocumentView::mousePressEvent(QMouseEvent *event)
{
    const QPoint point = inDocument(event->position());
    m_pressed = event->button() == Qt::LeftButton ? m_document.hotspotAt(point) : Hotspot();
    m_anchor = m_cursor = m_document.positionAt(point);
    viewport()->update();
}

void DocumentView::mouseDoubleClickEvent(QMouseEvent *event)
{
    const TextRange word = wordAt(m_document, m_document.positionAt(inDocument(event->position())));
    m_anchor = word.from;
    m_cursor = word.to;
    viewport()->update();
}

void DocumentView::mouseMoveEvent(QMouseEvent *event)
{
    const QPoint point = inDocument(event->position());
    const Hotspot hotspot = m_document.hotspotAt(point);
    if (event->buttons() & Qt::LeftButton && !m_pressed.isButton())
        m_cursor = m_document.positionAt(point);
    m_state.pointer = point;
    m_state.copied = m_state.copied && hotspot.action == Hotspot::Action::Copy;
    viewport()->setCursor(hotspot.isButton()                          ? Qt::PointingHandCursor
                          : hotspot.action == Hotspot::Action::Select ? Qt::IBeamCursor
                                                                      : Qt::ArrowCursor);
    viewport()->update();
}

void DocumentView::mouseReleaseEvent(QMouseEvent *)
{
    const Hotspot pressed = std::exchange(m_pressed, {});
    m_state.copied = pressed.action == Hotspot::Action::Copy;
    if (m_state.copied)
        QGuiApplication::clipboard()->setText(pressed.text);
    else if (pressed.action == Hotspot::Action::ShowAll)
        setShowsAll(!m_showsAll);
    else if (pressed.action == Hotspot::Action::NextPart || pressed.action == Hotspot::Action::PreviousPart)
        emit partTurned(Block(m_document.blockAt(pressed.block)),
                        pressed.action == Hotspot::Action::NextPart ? 1 : -1);
    else if (pressed.action == Hotspot::Action::OpenLink && !openableUrl(pressed.text).isEmpty())
        QDesktopServices::openUrl(openableUrl(pressed.text));
    viewport()->update();
}

void DocumentView::fill()
{
    constexpr int longestDescription = 4000;
    std::vector<Block> blocks = m_source ? m_source(m_showsAll) : std::vector<Block>();
    const bool canUnfold = std::ranges::any_of(blocks, [](const Block &block) { return block.maxLines > 0; });
    setFocusPolicy(canUnfold ? Qt::StrongFocus : Qt::ClickFocus);
    m_document.setBlocks(std::move(blocks));
    m_anchor = m_cursor = {};
    setAccessibleDescription(text().left(longestDescription));
    // Showing a widget that has no parent yet would open it as a window.
    if (parentWidget() || m_document.isEmpty())
        setVisible(!m_document.isEmpty());
    layOut();
}

void DocumentView::layOut()
{
    m_document.setWidth(viewport()->width());
    m_document.measure(0, px(measuredAhead));
    fitHeight();
}

void DocumentView::fitHeight()
{
    const int shown = m_document.height() > tallestView ? px(scrollingView) : m_document.height();
    setFixedHeight(shown);
    verticalScrollBar()->setRange(0, m_document.height() - shown);
    verticalScrollBar()->setPageStep(shown);
    verticalScrollBar()->setSingleStep(theme().lineHeight(Type::Data));
    viewport()->update();
}

QPoint DocumentView::inDocument(const QPointF &point) const
{
    return point.toPoint() + QPoint(0, verticalScrollBar()->value());
}

} // namespace sightglass
