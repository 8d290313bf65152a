#include "app/cli/recorder.h"

#include "core/platform/file_lock.h"

#include <utility>

namespace sightglass {
namespace {

constexpr QFile::Permissions onlyItsOwner = QFile::ReadOwner | QFile::WriteOwner;

} // namespace

Result<> Recorder::open(const QString &path)
{
    m_file.close();
    m_file.setFileName(path);
    if (!m_file.open(QIODevice::Append | QIODevice::Unbuffered, onlyItsOwner))
        return fail();
    m_isWaiting = canRewind();
    m_isShared = canRewind() && !markAsGrowing(m_file);
    return m_file.size() == 0 && !m_isShared ? stopWaiting() : Result<>();
}

Result<> Recorder::write(const std::string &lines)
{
    if (m_isWaiting)
        m_held += lines;
    else if (isOpen() && m_file.write(lines.data(), qint64(lines.size())) != std::ssize(lines))
        return fail();
    return {};
}

void Recorder::rewind()
{
    m_held.clear();
    if (!m_isWaiting)
        m_file.resize(0);
}

Result<> Recorder::stopWaiting()
{
    if (!std::exchange(m_isWaiting, false))
        return {};
    // Some file systems have no permissions, which is no reason to refuse them.
    m_file.setPermissions(onlyItsOwner);
    return m_file.resize(0) ? write(std::exchange(m_held, {})) : fail();
}

Error Recorder::fail()
{
    const QString sentence =
        QStringLiteral("%1 could not be written: %2.").arg(m_file.fileName(), m_file.errorString());
    m_file.close();
    return {sentence.toStdString()};
}

} // namespace sightglass
