#pragma once

#include <QObject>

#include <concepts>
#include <string>

namespace sightglass {

/// A translated sentence as the core holds text, with `parts` for its %1, %2 and so on. A percent sign in
/// a part stays what it is.
template <typename... Parts>
std::string formatMessage(const QString &sentence, const Parts &...parts)
{
    [[maybe_unused]] const auto asText = []<typename Part>(const Part &part) {
        if constexpr (std::integral<Part>)
            return QString::number(part);
        else if constexpr (std::same_as<Part, QString>)
            return part;
        else
            return QString::fromStdString(std::string(part));
    };
    if constexpr (sizeof...(parts) == 0)
        return sentence.toStdString();
    else
        return sentence.arg(asText(parts)...).toStdString();
}

} // namespace sightglass
