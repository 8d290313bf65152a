#pragma once

#include "core/journal/entry.h"

#include <QNetworkReply>

namespace sightglass {

struct NetworkFailure {
    QNetworkReply::NetworkError error = QNetworkReply::UnknownNetworkError;
    QString detail; ///< Qt's own words.
    QUrl url;
    bool hadResponse = false;
};

/// One plain sentence that says why a link was lost.
std::string reasonFor(const NetworkFailure &failure);
Entry::End endAfter(const NetworkFailure &failure);

} // namespace sightglass
