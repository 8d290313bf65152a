#pragma once

#include "ui/markdown/text_formats.h"
#include "ui/markdown/typeset_text.h"
#include "ui/theme/theme.h"

namespace sightglass {

struct TextLook {
    QFont font;
    int lineHeight = 0;
    Qt::Alignment alignment = Qt::AlignLeft;
    bool wraps = true;
    bool followsScript = true; ///< It runs from right to left if its first letter does, which code must not.

    static TextLook of(Type type) { return {theme().font(type), theme().lineHeight(type)}; }
};

/// One Text broken into lines. Only a formula makes one taller, so that an emoji moves nothing.
class TextLayout
{
public:
    TextLayout(const Text &text, const TextLook &look, int width, const TextFormats &colors = {});

    /// The width of `text` on one line.
    static int naturalWidthOf(const Text &text, TextLook look);

    int height() const { return m_lineTops.back(); }
    int naturalWidth() const { return m_naturalWidth; }
    /// How far a tall formula has pushed the first line down.
    int drop() const { return m_drop; }

    void paint(QPainter &painter, QPoint origin, Color color, std::pair<int, int> selected) const;
    void paintCaret(QPainter &painter, QPoint origin) const;

    int offsetAt(QPoint point) const;
    QString linkAt(QPoint point) const;

private:
    /// The boxes around the shown characters from `from` up to `to`.
    std::vector<QRectF> boxesOf(int from, int to) const;
    void paintCodeBackground(QPainter &painter, QPoint origin, const Text::Span &span) const;

    TypesetText m_text;
    QTextLayout m_layout;
    std::vector<int> m_lineTops{0}; ///< And the bottom of the last.
    int m_lineHeight;
    int m_naturalWidth = 0;
    int m_drop = 0;
};

} // namespace sightglass
