#pragma once

#include "core/links/http_request.h"

#include <QMap>
#include <QStringList>

class QProcessEnvironment;

namespace sightglass {

struct ProcessRequest {
    QString program; ///< A path, or a name to look for in PATH. No shell reads it or the arguments.
    QStringList arguments;
    QString folder; ///< Empty for our own.
    QMap<QString, QString> environment; ///< Laid over our own.
    /// How long the program may write nothing to its standard output; zero is for ever.
    std::chrono::milliseconds idleTimeout = defaultIdleTimeout;
    size_t maxOutputMebibytes = defaultMaxMebibytes;
};

QProcessEnvironment environmentOf(const ProcessRequest &request);
/// The file that is to be run, or why the program cannot be started.
Result<QString> findProgram(const ProcessRequest &request);
/// A sentence that has `cause` in it.
std::string whyNotStarted(const ProcessRequest &request, const QString &cause);

/// `words` with asterisks for each credential, as in "--token VALUE", "--token=VALUE" and "TOKEN=VALUE".
/// The credentials are added to `secrets`, which may be null.
QStringList maskedWords(const QStringList &words, KnownSecrets *secrets = nullptr);

/// Adds the credentials that the program is given to `secrets`, and leaves them out of the entry. Any
/// variable can be one, so only the names of those are told.
Entry::Request spawnEntryOf(const ProcessRequest &request, KnownSecrets &secrets);
/// For the link of the program's standard error.
Entry::Request errorEntryOf(const ProcessRequest &request);
/// `exitCode` is absent if a signal has ended the program.
Entry::End endOfProgram(const ProcessRequest &request, std::optional<int> exitCode);

} // namespace sightglass
