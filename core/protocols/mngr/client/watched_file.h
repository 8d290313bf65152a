#pragma once

#include "core/links/links.h"

#include <QDateTime>

namespace sightglass::mngr {

/// Reads a file into a FileLink. It reports only what has changed since it was last looked at, and
/// opens its link with the first such change.
class WatchedFile
{
public:
    /// `offset` is how much of it earlier links have brought.
    WatchedFile(Links &links, QString path, qint64 offset = 0);

    qint64 offset() const { return m_offset; }

    void open(Headers headers = {});
    /// For a file that grows: reports some of its new whole lines, and returns whether more are waiting.
    Result<bool> readOn();
    /// For a small file that is replaced. It is no fault if it is missing.
    Result<> readWhole();
    /// For a file without content: whether it is there, and when it was touched.
    void lookAtMarker();
    void end(Entry::End::How how, const std::string &reason = {});

private:
    void report(Entry::Content content);
    Error unreadable(const QString &cause) const;

    Links *m_links;
    QString m_path;
    FileLink *m_link = nullptr;
    qint64 m_offset = 0;
    std::optional<QByteArray> m_content;
    std::optional<QDateTime> m_touchedAt;
};

} // namespace sightglass::mngr
