#include "ui/surfaces/views.h"
#include "ui/theme/painting.h"

#include <QPainter>
#include <QRegularExpression>
#include <QSvgRenderer>

namespace sightglass {
namespace {

constexpr int side = 20;

/// The font has a ligature for each of Material's names, which are the catalog's in snake case but for a few.
QString ligatureOf(const QString &name)
{
    static const QHash<QString, QString> exceptions = {{"camera", "photo_camera"},
                                                       {"favoriteOff", "favorite_border"},
                                                       {"play", "play_arrow"},
                                                       {"rewind", "fast_rewind"},
                                                       {"starOff", "star_border"}};
    static const QRegularExpression wordStart(QStringLiteral("(?<=[a-z])(?=[A-Z])|-"));
    return exceptions.value(name, name).replace(wordStart, QStringLiteral("_")).toLower();
}

class IconView : public ComponentView
{
public:
    using ComponentView::ComponentView;

    Growth growth() const override { return Growth::Never; }

protected:
    void refresh() override
    {
        m_ligature = ligatureOf(toQString(given("name").string()).left(64));
        nameControl(this, QString(m_ligature).replace(u'_', u' '));
    }
    int measureWidth() override { return px(side); }
    int measureHeight(int) override { return px(side); }

    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        const QRect square(0, (height() - px(side)) / 2, px(side), px(side));
        const QColor color = theme().color(ink(Color::Muted));
        if (isSkeleton())
            return paintBox(painter, square, metrics::inlineRadius, theme().skeleton());
        if (const Json &path = given("name")["svgPath"]; path.isString()) {
            const QString svg = QStringLiteral(R"(<svg viewBox="0 0 24 24"><path fill="%1" d="%2"/></svg>)")
                                    .arg(color.name(), toQString(path.string()).toHtmlEscaped());
            return QSvgRenderer(svg.toUtf8()).render(&painter, square);
        }
        QFont font(QStringLiteral("Material Icons"));
        font.setPixelSize(square.height());
        // Without the font, or for a name that it lacks, the letters would show.
        const int advance = QFontMetrics(font).horizontalAdvance(m_ligature);
        if (m_ligature.size() < 2 || std::abs(advance - square.width()) > 1)
            return paintIcon(painter, square, Icon::CircleDashed, color);
        painter.setFont(font);
        painter.setPen(color);
        painter.drawText(square, Qt::AlignCenter, m_ligature);
    }

private:
    QString m_ligature;
};

} // namespace

ComponentView *makeIconView(SurfaceContext &surface, QWidget *parent)
{
    return new IconView(surface, parent);
}

} // namespace sightglass
