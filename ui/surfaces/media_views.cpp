#include "ui/markdown/links.h"
#include "ui/surfaces/image_store.h"
#include "ui/surfaces/views.h"
#include "ui/theme/painting.h"
#include "ui/theme/wording.h"

#include <QAbstractButton>
#include <QDesktopServices>
#include <QPainter>
#include <QStyle>

namespace sightglass {
namespace {

using State = ImageStore::Picture::State;

/// Makes all of its parent a button, and leaves the painting to it.
class Overlay : public QAbstractButton
{
public:
    explicit Overlay(QWidget *parent)
        : QAbstractButton(parent)
    {
        setCursor(Qt::PointingHandCursor);
        setFocusPolicy(Qt::TabFocus);
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange))
            paintFocusRing(painter, rect(), metrics::controlRadius);
    }
};

/// Its size depends on its variant alone, so that nothing moves when the picture arrives.
class ImageView : public ComponentView
{
public:
    ImageView(SurfaceContext &context, QWidget *parent)
        : ComponentView(context, parent)
        , m_button(new Overlay(this))
    {
        connect(m_button, &QAbstractButton::clicked, this,
                [this] { surface().images().load(textOf("url")); });
        connect(&context.images(), &ImageStore::changed, this, [this](const QString &address) {
            if (address == textOf("url")) {
                refresh();
                update();
            }
        });
    }

    int leastWidth() override { return std::min(naturalWidth(), px(100)); }
    Growth growth() const override
    {
        return given("variant").is("header") ? Growth::Always
             : isFeature()                   ? Growth::InColumn
                                             : Growth::Never;
    }

protected:
    void refresh() override
    {
        m_picture = surface().images().pictureAt(isSkeleton() ? QString() : textOf("url"));
        m_scaled = {};
        const QString description = textOf("description");
        const bool canLoad = m_picture.state == State::Unasked || m_picture.state == State::Failed;
        nameControl(this, description.isEmpty() ? tr("Image") : description);
        m_button->setAccessibleName(note());
        m_button->setHidden(!canLoad);
        setToolTip(plainToolTip((description + u'\n' + note()).trimmed()));
    }
    int measureWidth() override { return box().width(); }
    int measureHeight(int width) override
    {
        return given("variant").is("header")
                 ? box().height()
                 : box().height() * std::min(width, box().width()) / box().width();
    }
    void arrange() override { m_button->setGeometry(rect()); }

    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        const bool isRound = given("variant").is("avatar");
        const QRect frame(0, 0, growth() == Growth::Never ? std::min(width(), box().width()) : width(),
                          heightFor(width()));
        const int radius = isRound ? 20 : metrics::controlRadius;
        if (m_picture.state == State::Loaded)
            return paintPicture(painter, frame, px(radius));
        paintBox(painter, frame, radius, isSkeleton() ? theme().skeleton() : theme().color(Color::Hover));
        if (isSkeleton())
            return;
        const bool hasRoom = frame.width() >= px(200) && !note().isEmpty();
        const int side = px(metrics::iconSize);
        const QRect icon(0, (frame.height() - side) / 2 - (hasRoom ? px(12) : 0), frame.width(), side);
        paintIcon(painter, icon, m_picture.failure.isEmpty() ? Icon::Image : Icon::TriangleAlert,
                  Color::Faint);
        if (hasRoom)
            paintText(painter, icon.translated(0, px(24)).adjusted(px(8), 0, -px(8), 0), note(),
                      Type::Secondary, m_picture.state == State::Unasked ? Color::Accent : Color::Muted,
                      Qt::AlignHCenter);
    }

private:
    bool isFeature() const { return box().width() > px(100); }

    QSize box() const
    {
        static const QHash<QString, QSize> sizes = {{"icon", {24, 24}},
                                                    {"avatar", {40, 40}},
                                                    {"smallFeature", {100, 100}},
                                                    {"largeFeature", {480, 300}},
                                                    {"header", {480, 200}}};
        // Beside other things, a picture that asks for no size is a thumbnail.
        const bool isInRow = parentView() && parentView()->node().kind == a2ui::Kind::Row;
        const bool isThumbnail = isInRow && !given("variant").exists() && !given("weight").exists();
        return sizes.value(textOf("variant"), isThumbnail ? QSize(72, 72) : QSize(300, 200)) * theme().zoom();
    }

    QString note() const
    {
        if (m_picture.state == State::Unasked)
            return tr("Load image from %1").arg(QUrl(textOf("url")).host(QUrl::EncodeUnicode));
        return m_picture.state == State::Loading ? tr("Loading…") : m_picture.failure;
    }

    void paintPicture(QPainter &painter, const QRect &frame, int radius)
    {
        const Json &fit = given("fit");
        const QSize own = m_picture.image.size();
        const bool fits = own.width() <= frame.width() && own.height() <= frame.height();
        const bool isWhole = fit.is("contain") || fit.is("scaleDown");
        // The catalog's default is to fill, but nobody means a picture to be distorted without saying so.
        const QSize size = fit.is("none") || (fit.is("scaleDown") && fits)
                             ? own
                             : own.scaled(frame.size(), fit.is("fill") ? Qt::IgnoreAspectRatio
                                                        : isWhole      ? Qt::KeepAspectRatio
                                                                       : Qt::KeepAspectRatioByExpanding);
        const QRect whole = QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, size, frame);
        const QRect shown = whole & frame;
        if (shown.isEmpty())
            return;
        if (m_scaled.size() != shown.size() * devicePixelRatioF()) {
            const QTransform toSource = QTransform::fromScale(double(own.width()) / size.width(),
                                                              double(own.height()) / size.height());
            m_scaled =
                QPixmap::fromImage(m_picture.image.copy(toSource.mapRect(shown.translated(-whole.topLeft())))
                                       .scaled(shown.size() * devicePixelRatioF(), Qt::IgnoreAspectRatio,
                                               Qt::SmoothTransformation));
        }
        QBrush brush(m_scaled);
        brush.setTransform(QTransform::fromTranslate(shown.x(), shown.y())
                               .scale(1 / devicePixelRatioF(), 1 / devicePixelRatioF()));
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(brush);
        painter.drawRoundedRect(shown, radius, radius);
    }

    Overlay *m_button;
    ImageStore::Picture m_picture;
    QPixmap m_scaled;
};

/// Video and audio: a card that hands the address to the system.
class PlayerView : public ComponentView
{
public:
    PlayerView(SurfaceContext &context, QWidget *parent)
        : ComponentView(context, parent)
        , m_button(new Overlay(this))
    {
        connect(m_button, &QAbstractButton::clicked, this, [this] { QDesktopServices::openUrl(address()); });
    }

    int leastWidth() override { return px(160); }
    Growth growth() const override { return Growth::Always; }

protected:
    void refresh() override
    {
        nameControl(m_button, title() + ". " + note());
        m_button->setHidden(address().isEmpty());
        setToolTip(plainToolTip(address().toString(QUrl::FullyEncoded)));
    }
    int measureWidth() override { return px(280); }
    int measureHeight(int) override { return px(56); }
    void arrange() override { m_button->setGeometry(rect()); }

    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        if (isSkeleton())
            return paintBox(painter, rect(), metrics::cardRadius, theme().skeleton());
        paintCard(painter, rect(), Color::Canvas);
        const QRect disc(px(12), (height() - px(32)) / 2, px(32), px(32));
        paintBox(painter, disc, 16, theme().tint(Color::Accent));
        paintIcon(painter, disc.adjusted(px(8), px(8), -px(8), -px(8)), Icon::Play,
                  address().isEmpty() ? Color::Faint : Color::Accent);
        const QRect line(px(56), height() / 2 - px(19), width() - px(68), px(20));
        paintText(painter, line, title(), Type::InterfaceMedium, Color::Text);
        paintText(painter, line.translated(0, px(18)), note(), Type::Secondary, Color::Muted);
    }

private:
    QUrl address() const
    {
        const QUrl url = openableUrl(textOf("url"));
        return url.scheme().startsWith(u"http") ? url : QUrl();
    }
    QString title() const
    {
        const QString description = textOf("description");
        return !description.isEmpty()           ? description
             : node().kind == a2ui::Kind::Video ? tr("Video")
                                                : tr("Audio");
    }
    QString note() const
    {
        return address().isEmpty()
                 ? tr("Only media from the web can be played")
                 : tr("Play from %1, outside Sightglass").arg(address().host(QUrl::EncodeUnicode));
    }

    Overlay *m_button;
};

} // namespace

ComponentView *makeImageView(SurfaceContext &surface, QWidget *parent)
{
    return new ImageView(surface, parent);
}

ComponentView *makePlayerView(SurfaceContext &surface, QWidget *parent)
{
    return new PlayerView(surface, parent);
}

} // namespace sightglass
