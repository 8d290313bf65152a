#include "ui/theme/raster_image.h"

#include "tests/support/suite.h"

#include <QBuffer>

using namespace sightglass;

namespace {

QByteArray pngOf(QSize size)
{
    QImage image(size, QImage::Format_Mono);
    image.fill(0);
    QBuffer file;
    image.save(&file, "PNG");
    return file.data();
}

} // namespace

class RasterImageTest : public QObject
{
    Q_OBJECT

private slots:
    void readsOnlyPicturesOfASaneSize_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("outcome");
        QTest::newRow("small") << pngOf({30, 20}) << "30 by 20";
        QTest::newRow("large") << pngOf({3000, 1500}) << "100 by 50";
        QTest::newRow("bomb") << pngOf({10'000, 10'000}) << "Larger than 64 megapixels";
        QTest::newRow("cut") << pngOf({30, 20}).left(40) << "Not an image that can be shown";
        QTest::newRow("vector") << QByteArray("<svg width='9' height='9'/>")
                                << "Not an image that can be shown";
    }
    void readsOnlyPicturesOfASaneSize()
    {
        QFETCH(QByteArray, bytes);
        const Result<QImage> image = readRasterImage(bytes, {100, 100});
        QTEST(image ? QString("%1 by %2").arg(image->width()).arg(image->height())
                    : QString::fromStdString(image.error().message),
              "outcome");
    }
};

SIGHTGLASS_TEST(RasterImageTest)
#include "raster_image_test.moc"
