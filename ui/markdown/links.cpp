#include "ui/markdown/links.h"

#include <QObject>

namespace sightglass {

QUrl openableUrl(const QString &link)
{
    const QUrl url(link);
    const bool isWeb = (url.scheme() == u"http" || url.scheme() == u"https") && !url.host().isEmpty();
    return url.isValid() && (isWeb || url.scheme() == u"mailto") ? url : QUrl();
}

QString linkToolTip(const QString &link)
{
    constexpr int longest = 300;
    const QUrl url = openableUrl(link);
    // Encoded, so that a host cannot pass for another by its look.
    return url.isEmpty() ? QObject::tr("Only web and mail links open: %1").arg(link.left(longest))
                         : url.toString(QUrl::FullyEncoded | QUrl::RemoveUserInfo).left(longest);
}

} // namespace sightglass
