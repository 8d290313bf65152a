#include "ui/theme/icons.h"

#include <QFile>
#include <QIconEngine>
#include <QMetaEnum>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace sightglass {
namespace {

QByteArray readPicture(const QString &name)
{
    QFile file(":/sightglass/" + name + ".svg");
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QString fileName(Icon icon)
{
    QString name;
    for (const QChar letter : QString::fromLatin1(QMetaEnum::fromType<Icon>().valueToKey(int(icon)))) {
        if (letter.isUpper() && !name.isEmpty())
            name += '-';
        name += letter.toLower();
    }
    return "icons/" + name;
}

QPixmap render(const QByteArray &svg, int side)
{
    QPixmap pixmap(side, side);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    QSvgRenderer(svg).render(&painter);
    return pixmap;
}

QPixmap iconPixmap(Icon icon, const QColor &color, int side)
{
    const QString key = QString::asprintf("icon/%d/%x/%d", int(icon), color.rgb(), side);
    QPixmap pixmap;
    if (side > 0 && !QPixmapCache::find(key, &pixmap)) {
        // Qt SVG paints currentColor black whatever the painter's pen.
        pixmap = render(readPicture(fileName(icon)).replace("currentColor", color.name().toLatin1()), side);
        QPixmapCache::insert(key, pixmap);
    }
    return pixmap;
}

class ThemedIconEngine : public QIconEngine
{
public:
    ThemedIconEngine(Icon icon, Color color)
        : m_icon(icon)
        , m_color(color)
    {
    }

    QIconEngine *clone() const override { return new ThemedIconEngine(m_icon, m_color); }

    void paint(QPainter *painter, const QRect &rect, QIcon::Mode mode, QIcon::State) override
    {
        paintIcon(*painter, rect, m_icon, colorFor(mode));
    }

    QPixmap pixmap(const QSize &size, QIcon::Mode mode, QIcon::State) override
    {
        return iconPixmap(m_icon, theme().color(colorFor(mode)), std::min(size.width(), size.height()));
    }

private:
    Color colorFor(QIcon::Mode mode) const
    {
        if (mode == QIcon::Disabled)
            return Color::Control;
        return mode == QIcon::Selected ? Color::OnAccentFill : m_color;
    }

    Icon m_icon;
    Color m_color;
};

} // namespace

void paintIcon(QPainter &painter, const QRectF &rect, Icon icon, const QColor &color)
{
    const int side = qRound(std::min(rect.width(), rect.height()));
    const QPoint corner = (rect.center() - QPointF(side, side) / 2).toPoint();
    painter.drawPixmap(QRect(corner, QSize(side, side)),
                       iconPixmap(icon, color, qRound(side * painter.device()->devicePixelRatioF())));
}

void paintIcon(QPainter &painter, const QRectF &rect, Icon icon, Color color)
{
    paintIcon(painter, rect, icon, theme().color(color));
}

QIcon themedIcon(Icon icon, Color color)
{
    return QIcon(new ThemedIconEngine(icon, color));
}

QIcon logoIcon()
{
    const QByteArray svg = readPicture("logo");
    QIcon icon;
    for (const int side : {22, 44, 64, 128})
        icon.addPixmap(render(svg, side));
    return icon;
}

} // namespace sightglass
