#include "core/journal/input_file.h"

#include "core/platform/file_lock.h"
#include "core/platform/standard_streams.h"

#include <QBuffer>
#include <QDateTime>
#include <QDir>
#include <QFileInfo>
#include <QHashFunctions>
#include <QTemporaryFile>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <vector>

namespace sightglass {
namespace {

constexpr uint64_t mostSpooledInMemory = uint64_t{4} << 20;
/// The next recording under the same name begins at another time, which these bytes include.
constexpr qint64 tellingStart = 512;

Error tooLarge()
{
    return {"it is larger than " + std::to_string(maxFileBytes >> 30) + " GiB"};
}

Error hasChanged()
{
    return {"it has been changed since it was opened. Open it again"};
}

Error noRoomIn(const QIODevice &copy)
{
    return {"there is no room for a copy of it in " + QDir::tempPath().toStdString() + " ("
            + copy.errorString().toStdString() + ')'};
}

Result<std::shared_ptr<InputFile>> spooled(QFile &stream, const std::string &path)
{
    Spool spool;
    for (std::string block(InputFile::blockSize, '\0');;) {
        const qint64 count = stream.read(block.data(), std::ssize(block));
        if (count < 0)
            return Error{stream.errorString().toStdString()};
        spool.append({block.data(), size_t(count)});
        if (count == 0 || spool.hasFailed())
            return spool.finish(path);
    }
}

} // namespace

struct InputFile::Private {
    /// What a block held when it was first read. The last of a growing file may get more.
    struct Seal {
        size_t size = 0;
        size_t hash = 0;
    };

    Result<> readSealed(uint64_t number, std::string &bytes)
    {
        const uint64_t start = number * blockSize;
        bytes.resize(std::min<uint64_t>(blockSize, size - start));
        const qint64 count = device->seek(qint64(start)) ? device->read(bytes.data(), std::ssize(bytes)) : -1;
        if (count < 0)
            return Error{device->errorString().toStdString()};
        if (count < std::ssize(bytes))
            return hasChanged();

        // Given a seed, Qt hashes with the processor's AES instructions, several times as fast.
        const auto hashOf = [](std::string_view part) { return qHashBits(part.data(), part.size(), 1); };
        seals.resize(std::max<size_t>(seals.size(), number + 1));
        Seal &seal = seals[number];
        if (seal.size > 0 && hashOf({bytes.data(), seal.size}) != seal.hash)
            return hasChanged();
        if (bytes.size() > seal.size)
            seal = {bytes.size(), hashOf(bytes)};
        return {};
    }

    /// A block that is read for the first time has no seal, so it must be seen to belong with the others. A
    /// file that has grown is taken to have done only that, if its first and last known blocks agree.
    Result<> checkKnownBlocks()
    {
        if (!named)
            return {};
        const auto sizeNow = uint64_t(named->size());
        const QDateTime modifiedNow = named->fileTime(QFileDevice::FileModificationTime);
        if (sizeNow < size || !named->seek(0) || named->read(start.size()) != start)
            return hasChanged();
        if (sizeNow == sizeSeen && modifiedNow == modified)
            return {};
        std::string bytes;
        for (size_t number = 0; number < seals.size(); ++number) {
            const bool isAtEdge = number == 0 || number + 1 == seals.size() || seals[number + 1].size == 0;
            if (seals[number].size == 0 || (sizeNow > sizeSeen && !isAtEdge))
                continue;
            if (const Result<> same = readSealed(number, bytes); !same)
                return same;
        }
        sizeSeen = sizeNow;
        modified = modifiedNow;
        return {};
    }

    bool isReplaced() const
    {
        QFile again(named->fileName());
        return again.open(QIODevice::ReadOnly) && again.read(start.size()) != start;
    }

    std::string path;
    std::atomic<uint64_t> size = 0;
    std::atomic<bool> isGrowing = false;

    std::mutex mutex; ///< For all below.
    std::unique_ptr<QIODevice> device;
    std::vector<Seal> seals;
    QFile *named = nullptr; ///< The device, if others can write to it.
    QByteArray start;
    uint64_t sizeSeen = 0;
    QDateTime modified;
};

Result<std::shared_ptr<InputFile>> InputFile::open(const std::string &path)
{
    auto file = std::make_unique<QFile>(QString::fromStdString(path));
    if (path != "-" && QFileInfo(*file).isDir())
        return Error{"it is a folder"};
    if (!(path == "-" ? openStandardInput(*file) : file->open(QIODevice::ReadOnly | QIODevice::Unbuffered)))
        return Error{file->errorString().toStdString()};
    // Asked first, since the writer may add its last lines and end in between.
    const bool grows = sightglass::isGrowing(*file);
    if (uint64_t(file->size()) > maxFileBytes)
        return tooLarge();
    if (path == "-" || file->isSequential() || file->size() == 0)
        return spooled(*file, path);

    QFile *named = file.get();
    auto input = std::make_shared<InputFile>(std::move(file), path);
    Private &content = *input->m_private;
    content.named = named;
    content.isGrowing = grows;
    content.sizeSeen = content.size;
    content.modified = named->fileTime(QFileDevice::FileModificationTime);
    content.start = named->read(tellingStart);
    return input;
}

std::shared_ptr<InputFile> InputFile::holding(std::string_view bytes)
{
    auto buffer = std::make_unique<QBuffer>();
    buffer->setData(QByteArrayView(bytes).toByteArray());
    buffer->open(QIODevice::ReadOnly);
    return std::make_shared<InputFile>(std::move(buffer), "");
}

InputFile::InputFile(std::unique_ptr<QIODevice> device, std::string path)
    : m_private(std::make_unique<Private>())
{
    // Whichever thread reads last deletes it.
    device->moveToThread(nullptr);
    m_private->path = std::move(path);
    m_private->size = uint64_t(device->size());
    m_private->device = std::move(device);
}

InputFile::~InputFile() = default;

const std::string &InputFile::path() const
{
    return m_private->path;
}

uint64_t InputFile::size() const
{
    return m_private->size;
}

bool InputFile::isGrowing() const
{
    return m_private->isGrowing;
}

Result<> InputFile::refresh()
{
    if (!isGrowing())
        return {};
    const std::scoped_lock lock(m_private->mutex);
    const bool grows = sightglass::isGrowing(*m_private->named);
    const auto sizeNow = uint64_t(m_private->named->size());
    Result<> result;
    if (sizeNow < size() || m_private->isReplaced())
        result = Error{"Another recording has taken this one's place. Open the file again to see it."};
    else if (sizeNow > maxFileBytes)
        result = unreadable(path(), tooLarge());
    else
        m_private->size = sizeNow;
    m_private->isGrowing = grows && result;
    return result;
}

Result<> InputFile::checkName() const
{
    const std::scoped_lock lock(m_private->mutex);
    const QFile *named = m_private->named;
    if (!named)
        return {};
    const auto tell = [this](const std::string &news) {
        return Error{path() + ' ' + news + " This is what it held when it was opened."};
    };
    if (!m_private->checkKnownBlocks())
        return tell("has been changed. Open it again to see it as it is now.");
    const QFileInfo now(named->fileName());
    if (!now.exists())
        return tell("has been moved or deleted.");
    // The name may lead to another file that begins alike. One that only grows is never smaller than ours.
    const bool isOther = now.size() < named->size()
                      || (now.size() == named->size() && !isGrowing()
                          && now.lastModified() != named->fileTime(QFileDevice::FileModificationTime));
    if (m_private->isReplaced() || (isOther && uint64_t(named->size()) == m_private->sizeSeen))
        return tell("has been replaced. Open it again to see the new one.");
    return {};
}

Result<> InputFile::readBlock(uint64_t number, std::string &bytes) const
{
    const std::scoped_lock lock(m_private->mutex);
    const bool isNew = number >= m_private->seals.size() || m_private->seals[number].size < blockSize;
    const Result<> read = m_private->readSealed(number, bytes);
    return read && isNew ? m_private->checkKnownBlocks() : read;
}

Result<std::string_view> FileReader::startOf(ByteRange range)
{
    if (range.begin >= std::min(range.end, m_file.size()))
        return std::string_view();
    if (range.begin < m_begin || range.begin >= m_begin + m_block.size()) {
        m_begin = range.begin - range.begin % InputFile::blockSize;
        if (const Result<> read = m_file.readBlock(m_begin / InputFile::blockSize, m_block); !read) {
            m_block.clear();
            return read.error();
        }
    }
    const size_t count = std::min<uint64_t>(range.end - range.begin, m_block.size());
    return std::string_view(m_block).substr(range.begin - m_begin, count);
}

Result<std::string> FileReader::read(ByteRange range)
{
    range.end = std::max(range.begin, std::min(range.end, m_file.size()));
    std::string bytes;
    bytes.reserve(range.end - range.begin);
    if (const Result<> done = forEachPart(range, [&](std::string_view part) { bytes += part; }); !done)
        return done.error();
    return bytes;
}

Result<> FileReader::forEachPart(ByteRange range, const std::function<void(std::string_view)> &take)
{
    for (;;) {
        const Result<std::string_view> part = startOf(range);
        if (!part)
            return part.error();
        if (part->empty())
            return {};
        take(*part);
        range.begin += part->size();
    }
}

Spool::Spool()
    : m_device(std::make_unique<QBuffer>())
{
    m_device->open(QIODevice::ReadWrite);
}

Spool::~Spool() = default;

void Spool::append(std::string_view bytes)
{
    if (m_soundness)
        m_soundness = write(bytes);
}

Result<std::shared_ptr<InputFile>> Spool::finish(std::string path)
{
    if (auto *file = qobject_cast<QFile *>(m_device.get()); m_soundness && file && !file->flush())
        m_soundness = noRoomIn(*file);
    if (!m_soundness)
        return m_soundness.error();
    return std::make_shared<InputFile>(std::move(m_device), std::move(path));
}

Result<> Spool::write(std::string_view bytes)
{
    m_size += bytes.size();
    if (m_size > maxFileBytes)
        return tooLarge();
    if (const auto *buffer = qobject_cast<QBuffer *>(m_device.get());
        buffer && m_size > mostSpooledInMemory) {
        auto file = std::make_unique<QTemporaryFile>();
        if (!file->open() || file->write(buffer->data()) != buffer->size())
            return noRoomIn(*file);
        m_device = std::move(file);
    }
    if (m_device->write(bytes.data(), qint64(bytes.size())) != std::ssize(bytes))
        return noRoomIn(*m_device);
    return {};
}

Error unreadable(const std::string &path, const Error &why)
{
    const std::string name = path == "-" ? "standard input" : path.empty() ? "the file" : path;
    return {"Cannot read " + name + ": " + why.message + "."};
}

} // namespace sightglass
