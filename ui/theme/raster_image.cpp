#include "ui/theme/raster_image.h"

#include "core/format_message.h"

#include <QBuffer>
#include <QImageReader>

namespace sightglass {

Result<QImage> readRasterImage(QByteArray bytes, QSize room)
{
    constexpr qint64 maxMegapixels = 64;
    for (const char *format : {"png", "jpeg", "gif", "webp", "bmp"}) {
        QBuffer buffer(&bytes);
        QImageReader reader(&buffer, format);
        reader.setAutoDetectImageFormat(false);
        reader.setAutoTransform(true);
        const QSize size = reader.canRead() ? reader.size() : QSize();
        if (size.isEmpty())
            continue;
        if (qint64(size.width()) * size.height() > maxMegapixels * 1'000'000)
            return Error{formatMessage(QObject::tr("Larger than %1 megapixels"), maxMegapixels)};
        if (size.boundedTo(room) != size)
            reader.setScaledSize(size.scaled(room, Qt::KeepAspectRatio).expandedTo({1, 1}));
        if (const QImage image = reader.read(); !image.isNull())
            return image;
    }
    return Error{formatMessage(QObject::tr("Not an image that can be shown"))};
}

} // namespace sightglass
