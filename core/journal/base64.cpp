#include "core/journal/base64.h"

#include <QByteArray>

namespace sightglass {

std::string toBase64(std::string_view bytes)
{
    return QByteArrayView(bytes).toByteArray().toBase64().toStdString();
}

std::optional<std::string> fromBase64(std::string_view text)
{
    const auto result = QByteArray::fromBase64Encoding(QByteArrayView(text).toByteArray(),
                                                       QByteArray::AbortOnBase64DecodingErrors);
    return result ? std::optional(result.decoded.toStdString()) : std::nullopt;
}

} // namespace sightglass
