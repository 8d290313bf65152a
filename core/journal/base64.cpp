#include "core/journal/base64.h"

#include <QByteArray>

#include <algorithm>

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

std::string inStandardAlphabet(std::string base64)
{
    constexpr size_t quantum = 4;
    std::ranges::replace(base64, '-', '+');
    std::ranges::replace(base64, '_', '/');
    return base64.append((quantum - base64.size() % quantum) % quantum, '=');
}

} // namespace sightglass
