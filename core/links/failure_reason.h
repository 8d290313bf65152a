#pragma once

#include <QNetworkReply>

#include <string>

namespace sightglass {

struct NetworkFailure {
    QNetworkReply::NetworkError error = QNetworkReply::UnknownNetworkError;
    QString detail; ///< Qt's own words.
    QUrl url;
    bool hadResponse = false;
};

/// One plain sentence that says why a link was lost.
std::string reasonFor(const NetworkFailure &failure);
std::string reasonForTooMany(int limit);
/// Whether a sentence of reasonFor() proves that the server got no byte of the request.
bool meansNeverConnected(std::string_view reason);

} // namespace sightglass
