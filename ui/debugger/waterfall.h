#pragma once

#include "ui/debugger/session_pane.h"
#include "ui/debugger/span_lines.h"
#include "ui/widgets/painted_items.h"

class QScrollBar;

namespace sightglass {

class Axis;
class PriceBook;

/// Nested spans along the axis. Only the lines in sight are painted.
class Waterfall : public SessionPane
{
    Q_OBJECT

public:
    Waterfall(DebugSession &session, Axis &axis, const PriceBook &book);

    QSize minimumSizeHint() const override;

signals:
    /// A click has moved the cursor to the span of a tool.
    void toolChosen();

protected:
    void refresh() override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;

private:
    void fitScrollBar();
    void toggleFold(int line);
    int lineAtHeight(double y) const;
    const Span &spanOn(int line) const { return timeline().spans()[m_lines.at(line).span]; }
    Position lastOf(const Span &span) const { return span.isOpen ? timeline().end() : span.last; }
    QString titleOf(const Span &span) const;
    QString durationOf(const Span &span) const;
    /// What a span has spent, or why it failed; empty for most.
    QString findingOf(const Span &span) const;
    PaintedItems::Item accessibleLine(int line) const;

    void paintRuler(QPainter &painter) const;
    void paintName(QPainter &painter, const QRect &rect, int line) const;
    void paintBar(QPainter &painter, const QRect &rect, const Span &span) const;
    void paintNote(QPainter &painter, const QRect &rect, const QRectF &bar, const Span &span) const;
    int cursorX() const;
    /// The cursor's time on the ruler, and its box.
    std::pair<QString, QRect> cursorTag() const;
    void paintCursor(QPainter &painter) const;

    Axis &m_axis;
    const PriceBook &m_book;
    SpanLines m_lines;
    QScrollBar *m_scrollBar;
    PaintedItems *m_accessibleLines;
    int m_currentLine = -1;
    Position m_shownCursor = 0;
};

} // namespace sightglass
