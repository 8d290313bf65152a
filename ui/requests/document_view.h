#pragma once

#include "ui/markdown/document.h"

#include <QAbstractScrollArea>

#include <functional>

namespace sightglass {

/// Blocks outside the transcript, as tall as they need to be. Their text can be selected and copied.
class DocumentView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    using Source = std::function<std::vector<Block>(bool showsAll)>;

    explicit DocumentView(const QString &name, Source source = {}, Type prose = Type::Interface,
                          Color color = Color::Text);

    /// It is hidden while that gives no blocks.
    void setSource(Source source);
    void setShowsAll(bool showsAll);
    const Document &document() const { return m_document; }
    QString text() const;
    Hotspot hotspotAt(QPoint point) { return m_document.hotspotAt(inDocument(point)); }

signals:
    /// A block that shows one part of a huge text is asked for the next, or with -1 for the one before.
    void partTurned(const sightglass::Block &block, int step);

protected:
    bool viewportEvent(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void focusInEvent(QFocusEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;

private:
    void fill();
    void layOut();
    void fitHeight();
    QPoint inDocument(const QPointF &point) const;
    TextRange selection() const { return {std::min(m_anchor, m_cursor), std::max(m_anchor, m_cursor)}; }

    Source m_source;
    Document m_document;
    PaintState m_state;
    Hotspot m_pressed;
    TextPosition m_anchor;
    TextPosition m_cursor;
    bool m_showsAll = false;
    bool m_showsFocus = false;
};

} // namespace sightglass
