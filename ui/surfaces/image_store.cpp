#include "ui/surfaces/image_store.h"

#include "ui/markdown/links.h"
#include "ui/theme/raster_image.h"

#include <QNetworkAccessManager>
#include <QNetworkReply>

namespace sightglass {
namespace {

constexpr qsizetype cacheBytes = 128 * 1024 * 1024;
constexpr int longestSide = 1440;
constexpr int timeoutMilliseconds = 30'000;

} // namespace

ImageStore::ImageStore(QObject *parent)
    : QObject(parent)
    , m_images(cacheBytes)
{
}

ImageStore::Picture ImageStore::pictureAt(const QString &address)
{
    using enum Picture::State;
    const bool isInline = address.startsWith(u"data:image/");
    if (isInline && !m_images.contains(address) && !m_failures.contains(address))
        keep(address, QByteArray::fromBase64(address.section(u',', 1).toLatin1()));
    if (const QImage *image = m_images.object(address))
        return {Loaded, *image};
    if (m_failures.contains(address))
        return {isInline ? Refused : Failed, {}, m_failures[address]};
    if (!openableUrl(address).scheme().startsWith(u"http"))
        return {Refused, {}, address.isEmpty() ? QString() : tr("Only images from the web are shown")};
    if (m_loadsUnasked || m_allowed.contains(address))
        fetch(address);
    return {m_loading.contains(address) ? Loading : Unasked};
}

void ImageStore::load(const QString &address)
{
    m_allowed.insert(address);
    m_failures.remove(address);
    emit changed(address);
}

void ImageStore::fetch(const QString &address)
{
    if (m_loading.contains(address))
        return;
    m_loading.insert(address);
    if (!m_network)
        m_network = new QNetworkAccessManager(this);
    QNetworkRequest request(openableUrl(address));
    request.setTransferTimeout(timeoutMilliseconds);
    request.setAttribute(QNetworkRequest::CookieSaveControlAttribute, QNetworkRequest::Manual);
    QNetworkReply *reply = m_network->get(request);
    connect(reply, &QNetworkReply::readyRead, this, [this, reply, address] {
        if (reply->bytesAvailable() <= largestFile)
            return;
        m_failures[address] = tr("The image is larger than %1 MiB").arg(largestFile / 1024 / 1024);
        reply->abort();
    });
    connect(reply, &QNetworkReply::finished, this, [this, reply, address] {
        reply->deleteLater();
        m_loading.remove(address);
        if (reply->error() == QNetworkReply::NoError)
            keep(address, reply->readAll());
        else if (!m_failures.contains(address))
            m_failures[address] = tr("The image could not be fetched");
        emit changed(address);
    });
}

void ImageStore::keep(const QString &address, const QByteArray &bytes)
{
    if (const Result<QImage> image = readRasterImage(bytes, {longestSide, longestSide}))
        m_images.insert(address, new QImage(*image), image->sizeInBytes());
    else
        m_failures[address] = QString::fromStdString(image.error().message);
}

} // namespace sightglass
