#include "ui/markdown/links.h"

namespace sightglass {

QUrl openableUrl(const QString &link)
{
    const QUrl url(link);
    const bool isWeb = (url.scheme() == u"http" || url.scheme() == u"https") && !url.host().isEmpty();
    return url.isValid() && (isWeb || url.scheme() == u"mailto") ? url : QUrl();
}

} // namespace sightglass
