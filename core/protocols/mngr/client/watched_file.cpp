#include "core/protocols/mngr/client/watched_file.h"

#include "core/format_message.h"
#include "core/links/file_link.h"
#include "core/protocols/mngr/mngr_transformer.h"

#include <QFileInfo>

namespace sightglass::mngr {
namespace {

constexpr qint64 bytesPerRead = 256 << 10;
constexpr qint64 largestWholeFile = 4 << 20;
constexpr int statusThere = 200;
constexpr int statusMissing = 404;

} // namespace

WatchedFile::WatchedFile(Links &links, QString path, qint64 offset)
    : m_links(&links)
    , m_path(std::move(path))
    , m_offset(offset)
{
}

void WatchedFile::open(Headers headers)
{
    if (m_link)
        return;
    if (m_offset > 0)
        headers.emplace_back(offsetHeader, std::to_string(m_offset));
    m_link = m_links->openFile(m_path, std::move(headers));
}

Result<bool> WatchedFile::readOn()
{
    QFile file(m_path);
    if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        return file.exists() ? Result<bool>(unreadable(file.errorString())) : false;
    if (file.size() < m_offset) {
        report(Entry::Reset{});
        m_offset = 0;
    }
    file.seek(m_offset);
    QByteArray bytes = file.read(bytesPerRead);
    if (file.error() != QFileDevice::NoError)
        return unreadable(file.errorString());
    const bool hasMore = bytes.size() == bytesPerRead;
    // A line that is half written waits for its rest, unless it is too long for one entry anyway.
    if (const qsizetype wholeLines = bytes.lastIndexOf('\n') + 1; wholeLines > 0 || !hasMore)
        bytes.truncate(wholeLines);
    if (!bytes.isEmpty())
        report(Entry::Data{bytes.toStdString()});
    m_offset += bytes.size();
    return hasMore;
}

Result<> WatchedFile::readWhole()
{
    const QFileInfo info(m_path);
    if (!info.exists())
        return {};
    if (!info.isFile() || info.size() > largestWholeFile)
        return unreadable(info.isFile() ? "it is larger than 4 MiB" : "it is not a file");
    QFile file(m_path);
    if (!file.open(QIODevice::ReadOnly))
        return file.exists() ? Result<>(unreadable(file.errorString())) : Result<>();
    const QByteArray content = file.readAll();
    if (m_content == content)
        return {};
    if (std::exchange(m_content, content))
        report(Entry::Reset{});
    report(Entry::Data{content.toStdString()});
    return {};
}

void WatchedFile::lookAtMarker()
{
    const QDateTime touchedAt = QFileInfo(m_path).lastModified().toUTC();
    if (std::exchange(m_touchedAt, touchedAt) == touchedAt)
        return;
    const std::string time = touchedAt.toString(Qt::ISODateWithMs).toStdString();
    report(touchedAt.isValid() ? Entry::Response{statusThere, {{std::string(modifiedHeader), time}}}
                               : Entry::Response{statusMissing});
}

void WatchedFile::end(Entry::End::How how, const std::string &reason)
{
    if (m_link || how == Entry::End::How::Lost)
        report(Entry::End{how, reason});
    m_link = nullptr;
    m_content.reset();
}

void WatchedFile::report(Entry::Content content)
{
    open();
    m_link->report(std::move(content));
}

Error WatchedFile::unreadable(const QString &cause) const
{
    return {formatMessage(QObject::tr("%1 cannot be read: %2."), m_path, cause)};
}

} // namespace sightglass::mngr
