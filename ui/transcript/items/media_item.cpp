#include "core/format_message.h"
#include "ui/markdown/links.h"
#include "ui/theme/raster_image.h"
#include "ui/transcript/items/items.h"

#include <QPainter>
#include <QPainterPath>

namespace sightglass {
namespace {

constexpr size_t maxImageMegabytes = 24;
constexpr int maxHeight = 360;
constexpr int chipHeight = 32;

Result<QImage> decodeImage(const std::string &base64)
{
    if (base64.size() / 4 * 3 > maxImageMegabytes * 1'000'000)
        return Error{formatMessage(QObject::tr("Larger than %1 MB"), maxImageMegabytes)};
    // Twice the largest size shown, for dense screens.
    return readRasterImage(
        QByteArray::fromBase64(QByteArray::fromRawData(base64.data(), qsizetype(base64.size()))),
        2 * QSize(px(metrics::columnWidth), px(maxHeight)));
}

class MediaItem : public Item
{
public:
    Hotspot hotspotAt(QPoint point) override
    {
        const bool opens = m_image.isNull() && frame().contains(point) && !openableUrl(m_location).isEmpty();
        return opens ? Hotspot{Hotspot::Action::OpenLink, m_location} : Hotspot();
    }

private:
    Face present(const Row &row, Document &, RowChange change) override
    {
        const MediaRow &media = *row.as<MediaRow>();
        m_isImage = media.mimeType.starts_with("image/");
        m_isCitation = media.mimeType == citationType;
        m_isAtRight = row.speaker == Speaker::User;
        m_location = toQString(media.location);
        m_name = openingOf(row.text.empty() ? media.location : row.text.read());
        if (m_name.isEmpty())
            m_name = m_isImage ? tr("Image") : tr("Attachment");
        if (change == RowChange::Any) {
            const Result<QImage> image =
                m_isImage && !media.base64.empty() ? decodeImage(media.base64) : QImage();
            m_image = image ? *image : QImage();
            m_type = image ? openingOf(media.mimeType).left(40) : toQString(image.error().message);
            // The title is the agent's word, so the host stands beside it.
            if (m_isCitation)
                m_type = (tr("Source") + ' ' + openableUrl(m_location).host(QUrl::EncodeUnicode)).trimmed();
            m_scaled = {};
        }
        // A header that takes no room: it names the row for the clipboard and for screen readers.
        return {.header = {.title = m_name}};
    }

    int pictureHeight() const override { return frame().height(); }

    QRect frame() const
    {
        const QSize room(std::max(width() * 4 / 5, 1), px(maxHeight));
        QSize size = m_image.size() * theme().zoom();
        if (m_image.isNull()) {
            const int words = textWidth(m_name, Type::Interface) + textWidth(m_type, Type::Secondary);
            size = {std::min(words + px(56), room.width()), px(chipHeight)};
        } else if (size.boundedTo(room) != size) {
            size.scale(room, Qt::KeepAspectRatio);
        }
        return {QPoint(m_isAtRight ? width() - size.width() : 0, 0), size.expandedTo({1, 1})};
    }

    void paintFrame(QPainter &painter) override
    {
        if (m_image.isNull())
            paintChip(painter);
        else
            paintImage(painter);
    }

    void paintChip(QPainter &painter) const
    {
        const QRect chip = frame();
        paintCard(painter, chip);
        paintIcon(painter, QRect(chip.left() + px(10), 0, px(metrics::iconSize), chip.height()),
                  m_isImage      ? Icon::Image
                  : m_isCitation ? Icon::CornerDownRight
                                 : Icon::File);
        QRect words = chip.adjusted(px(34), 0, -px(12), 0);
        words.setWidth(words.width()
                       - paintText(painter, words, m_type, Type::Secondary, Color::Faint, Qt::AlignRight)
                       - px(8));
        paintText(painter, words, m_name, Type::Interface,
                  openableUrl(m_location).isEmpty() ? Color::Text : Color::Accent);
    }

    void paintImage(QPainter &painter)
    {
        const QRect rect = frame();
        const QSize pixels = rect.size() * painter.device()->devicePixelRatio();
        if (m_scaled.size() != pixels)
            m_scaled = m_image.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        QPainterPath outline;
        outline.addRoundedRect(rect, px(metrics::cardRadius), px(metrics::cardRadius));
        painter.save();
        painter.setClipPath(outline, Qt::IntersectClip);
        painter.drawImage(rect, m_scaled);
        painter.restore();
        paintBox(painter, rect, metrics::cardRadius, {}, theme().color(Color::Border));
    }

    QImage m_image;
    QImage m_scaled;
    QString m_name;
    QString m_type;
    QString m_location;
    bool m_isImage = false;
    bool m_isCitation = false;
    bool m_isAtRight = false;
};

} // namespace

std::unique_ptr<Item> makeMediaItem()
{
    return std::make_unique<MediaItem>();
}

} // namespace sightglass
