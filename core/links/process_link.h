#pragma once

#include "core/links/file_link.h"

#include <QMap>
#include <QPointer>

namespace sightglass {

class ChildProcess;

struct ProcessRequest {
    QString program; ///< A path, or a name to look for in PATH. No shell reads it or the arguments.
    QStringList arguments;
    QString folder; ///< Empty for our own.
    QMap<QString, QString> environment; ///< Laid over our own.
    /// How long the program may write nothing to its standard output; zero is for ever.
    std::chrono::milliseconds idleTimeout = defaultIdleTimeout;
    size_t maxOutputMebibytes = defaultMaxMebibytes;
};

/// A program, with messages as its standard input, byte for byte, and its standard output as data. When the
/// link ends, so do the program and what it has started.
class ProcessLink : public Link
{
    Q_OBJECT

public:
    /// The credentials among the program's arguments and environment are added to `secrets`, which is not
    /// null.
    ProcessLink(ProcessRequest request, const std::shared_ptr<KnownSecrets> &secrets, int64_t number,
                QObject *parent = nullptr);
    ~ProcessLink() override;

    /// Takes the program's standard error, and ends just before this link does.
    void setErrorLink(FileLink *link) { m_errors = link; }

private:
    void connectToPeer() override;
    void write(const std::string &message) override;
    void hangUp() override;

    void failToStart(const QString &cause);
    void readOutput();
    void readErrors();
    void finish();

    ProcessRequest m_request;
    QPointer<ChildProcess> m_process;
    QPointer<FileLink> m_errors;
};

/// For the link of the program's standard error.
Entry::Request errorEntryOf(const ProcessRequest &request);

} // namespace sightglass
