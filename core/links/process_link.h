#pragma once

#include "core/links/file_link.h"
#include "core/links/process_request.h"

#include <QPointer>

namespace sightglass {

class ChildProcess;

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

    void failToStart(const std::string &reason);
    void readOutput();
    void readErrors();
    void finish();

    ProcessRequest m_request;
    QPointer<ChildProcess> m_process;
    QPointer<FileLink> m_errors;
};

} // namespace sightglass
