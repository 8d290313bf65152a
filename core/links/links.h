#pragma once

#include "core/links/http_request.h"

#include <QObject>

namespace sightglass {

class FileLink;
class HttpLink;
class Link;
struct ProcessRequest;

/// Opens every link of one journal. It numbers them, gives them the conversation's secrets, and blocks them
/// together. A link has been started when it is returned, and deletes itself some time after its end.
class Links : public QObject
{
    Q_OBJECT

public:
    Links();

    HttpLink *openHttp(HttpRequest request);
    Link *openSocket(HttpRequest request);
    /// Opens a second link for the program's standard error.
    Link *openProcess(const ProcessRequest &request);
    FileLink *openFile(const QString &path, Headers headers = {});
    /// Masks and numbers an entry that belongs to no link.
    Entry entryOutsideLinks(Entry::Content content);

    KnownSecrets &secrets() const { return *m_secrets; }
    /// For a journal that has links already.
    void continueAfter(int64_t number) { m_lastNumber = number; }
    /// For the links that are open, and those to come.
    void setBlocked(bool blocked);
    bool isBlocked() const { return m_isBlocked; }
    /// For the links that are open. One that comes later carries the reply, and may well stall.
    void setAwaitingReply(bool isAwaiting);
    /// For the links to come.
    void ignoreKeepAlives() { m_ignoresKeepAlives = true; }
    bool ignoresKeepAlives() const { return m_ignoresKeepAlives; }

signals:
    /// Precedes the same signal of the link itself, for all who listen there.
    void entryMade(const sightglass::Entry &entry);
    void unblocked();

private:
    void start(Link *link);

    std::shared_ptr<KnownSecrets> m_secrets;
    QList<Link *> m_open;
    int64_t m_lastNumber = 0;
    bool m_isBlocked = false;
    bool m_ignoresKeepAlives = false;
};

} // namespace sightglass
