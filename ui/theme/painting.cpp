#include "ui/theme/painting.h"

#include <QPainter>
#include <QPixmapCache>

#include <cmath>
#include <numbers>

namespace sightglass {
namespace {

constexpr int pillPadding = 8;
constexpr int pillIconSize = 12;
constexpr int pillIconGap = 4;

/// Runs from 0 to 1 once in each period.
double phase(std::chrono::milliseconds period)
{
    const std::chrono::duration<double> into = std::chrono::steady_clock::now().time_since_epoch() % period;
    return into / period;
}

/// The start of `text` as one line. No screen shows more, and shaping all of a long text is slow.
QString oneLine(const QString &text)
{
    constexpr int longestLine = 1000;
    QString line = text.left(longestLine);
    for (QChar &letter : line) {
        if (letter.isSpace())
            letter = ' ';
    }
    return line;
}

void paintBoxAsPath(QPainter &painter, const QRectF &rect, double radius, const QColor &fill,
                    const QColor &edge)
{
    const double inset = edge.isValid() ? 0.5 : 0;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(edge.isValid() ? QPen(edge) : QPen(Qt::NoPen));
    painter.setBrush(fill.isValid() ? QBrush(fill) : QBrush());
    painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius - inset, radius - inset);
    painter.restore();
}

/// A box of that radius with nothing between its corners.
QPixmap cornersOf(int radius, const QColor &fill, const QColor &edge, int density)
{
    const auto code = [](const QColor &color) { return color.isValid() ? color.rgba() : 0; };
    const QString key = QString::asprintf("box %d %d %x %x", radius, density, code(fill), code(edge));
    QPixmap corners;
    if (QPixmapCache::find(key, &corners))
        return corners;
    corners = QPixmap(2 * radius * density, 2 * radius * density);
    corners.setDevicePixelRatio(density);
    corners.fill(Qt::transparent);
    QPainter painter(&corners);
    paintBoxAsPath(painter, QRectF(0, 0, 2 * radius, 2 * radius), radius, fill, edge);
    painter.end();
    QPixmapCache::insert(key, corners);
    return corners;
}

/// Several times as fast as a path, which is smoothed along all of its length.
void paintBoxInParts(QPainter &painter, const QRect &rect, int radius, const QColor &fill, const QColor &edge)
{
    const QRect upright = rect.adjusted(radius, 0, -radius, 0);
    const QRect level = rect.adjusted(0, radius, 0, -radius);
    if (fill.isValid()) {
        painter.fillRect(level, fill);
        painter.fillRect(upright.left(), rect.top(), upright.width(), radius, fill);
        painter.fillRect(upright.left(), level.bottom() + 1, upright.width(), radius, fill);
    }
    if (edge.isValid()) {
        for (const int y : {rect.top(), rect.bottom()})
            painter.fillRect(upright.left(), y, upright.width(), 1, edge);
        for (const int x : {rect.left(), rect.right()})
            painter.fillRect(x, level.top(), 1, level.height(), edge);
    }
    const int density = int(painter.device()->devicePixelRatio());
    const QPixmap corners = cornersOf(radius, fill, edge, density);
    const int side = radius * density;
    for (const int column : {0, 1}) {
        for (const int row : {0, 1}) {
            const QPoint at(rect.left() + column * (rect.width() - radius),
                            rect.top() + row * (rect.height() - radius));
            painter.drawPixmap(at, corners, QRect(column * side, row * side, side, side));
        }
    }
}

bool liesOnWholePixels(const QPainter &painter, const QRectF &rect)
{
    const double density = painter.device()->devicePixelRatio();
    const QRectF placed = painter.transform().mapRect(rect);
    return density == std::floor(density) && painter.transform().type() <= QTransform::TxTranslate
        && QRectF(rect.toRect()) == rect && QRectF(placed.toRect()) == placed;
}

} // namespace

void paintBox(QPainter &painter, const QRectF &rect, int radius, const QColor &fill, const QColor &edge)
{
    const int corner = theme().px(radius);
    const double room = std::min(rect.width(), rect.height()) / 2;
    if (corner > 0 && corner < room && liesOnWholePixels(painter, rect))
        paintBoxInParts(painter, rect.toRect(), corner, fill, edge);
    else
        paintBoxAsPath(painter, rect, std::min<double>(corner, room), fill, edge);
}

void paintCard(QPainter &painter, const QRectF &rect, Color fill)
{
    paintBox(painter, rect, metrics::cardRadius, theme().color(fill), theme().color(Color::Border));
}

void paintFocusRing(QPainter &painter, const QRectF &rect, int radius)
{
    // A widget cannot paint outside itself, so the halo lies within the outline.
    QColor halo = theme().color(Color::Accent);
    paintBox(painter, rect, radius, {}, halo);
    halo.setAlphaF(0.2F);
    for (const int inset : {1, 2})
        paintBox(painter, rect.adjusted(inset, inset, -inset, -inset), std::max(radius - inset, 1), {}, halo);
}

int paintText(QPainter &painter, const QRect &rect, const QString &text, Type type, Color color,
              Qt::Alignment alignment)
{
    const QFontMetrics metrics(theme().font(type));
    QString line = oneLine(text);
    int width = metrics.horizontalAdvance(line);
    if (width > rect.width()) {
        line = metrics.elidedText(line, Qt::ElideRight, rect.width());
        width = metrics.horizontalAdvance(line);
    }
    painter.save();
    painter.setFont(theme().font(type));
    painter.setPen(theme().color(color));
    painter.drawText(rect, int(alignment | Qt::AlignVCenter) | Qt::TextSingleLine | Qt::TextDontClip, line);
    painter.restore();
    return width;
}

int paintTally(QPainter &painter, const QRect &rect, const QString &text, Type type)
{
    QRect room = rect;
    for (const QString &word : text.split(u' ')) {
        const Color color = word.mid(1) == u"0"   ? Color::Faint
                          : word.startsWith(u'+') ? Color::Success
                          : word.startsWith(u'−') ? Color::Danger
                                                  : Color::Faint;
        room.setLeft(room.left() + paintText(painter, room, word, type, color) + textWidth(" ", type));
    }
    return room.left() - rect.left();
}

int textWidth(const QString &text, Type type)
{
    return QFontMetrics(theme().font(type)).horizontalAdvance(oneLine(text));
}

QSize pillSize(const Pill &pill)
{
    const int icon = pill.icon ? theme().px(pillIconSize + pillIconGap) : 0;
    return {2 * theme().px(pillPadding) + icon + textWidth(pill.text, Type::CaptionStrong),
            theme().px(metrics::pillHeight)};
}

void paintPill(QPainter &painter, const QRect &rect, const Pill &pill)
{
    const Theme &look = theme();
    paintBox(painter, rect, metrics::pillHeight, look.tint(pill.hue));
    QRect content = rect.adjusted(look.px(pillPadding), 0, -look.px(pillPadding), 0);
    if (pill.icon) {
        paintIcon(painter, QRect(content.topLeft(), QSize(look.px(pillIconSize), rect.height())), *pill.icon,
                  pill.hue);
        content.setLeft(content.left() + look.px(pillIconSize + pillIconGap));
    }
    paintText(painter, content, pill.text, Type::CaptionStrong, pill.hue);
}

void paintSpinner(QPainter &painter, const QRectF &rect, Color color)
{
    constexpr int fullTurn = 360 * 16;
    const double side = std::min(rect.width(), rect.height());
    QRectF ring(0, 0, side * 0.78, side * 0.78);
    ring.moveCenter(rect.center());
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(theme().buttonOutline(), side / 9));
    painter.drawEllipse(ring);
    painter.setPen(QPen(theme().color(color), side / 9, Qt::SolidLine, Qt::RoundCap));
    painter.drawArc(ring, -int(phase(std::chrono::seconds(1)) * fullTurn), fullTurn / 3);
    painter.restore();
}

void paintThinkingDots(QPainter &painter, const QRectF &rect, Color color)
{
    const double radius = rect.width() / 8;
    const double now = phase(std::chrono::milliseconds(1200));
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    for (int dot = 0; dot < 3; ++dot) {
        QColor ink = theme().color(color);
        ink.setAlphaF(float(0.68 + 0.32 * std::cos(2 * std::numbers::pi * (now - dot / 5.0))));
        painter.setBrush(ink);
        painter.drawEllipse(QPointF(rect.left() + radius * (1 + 3 * dot), rect.center().y()), radius, radius);
    }
    painter.restore();
}

} // namespace sightglass
