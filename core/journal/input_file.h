#pragma once

#include "core/result.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

class QIODevice;

namespace sightglass {

inline constexpr uint64_t maxFileBytes = uint64_t{8} << 30;

/// A stretch of a file.
struct ByteRange {
    uint64_t begin = 0;
    uint64_t end = UINT64_MAX;
};

/// The bytes that a file had when it was opened, for reading many times and from any thread. It is kept open,
/// so it outlasts its name. Each block is known by a hash, and one that has changed is an error.
///
/// Errors complete "Cannot read FILE: ...", as unreadable() does.
class InputFile
{
public:
    static constexpr size_t blockSize = size_t{64} << 10;

    /// The path "-" is standard input. That, and whatever else can be read only once, is spooled.
    static Result<std::shared_ptr<InputFile>> open(const std::string &path);
    static std::shared_ptr<InputFile> holding(std::string_view bytes);

    /// `device` is open. `path` is for errors to name.
    InputFile(std::unique_ptr<QIODevice> device, std::string path);
    ~InputFile();

    const std::string &path() const;
    uint64_t size() const;
    /// Whether a Sightglass was still writing it when it was opened, or at the last refresh().
    bool isGrowing() const;
    /// Takes in what that has added. An error is a whole sentence, and ends the growing.
    Result<> refresh();
    /// Whether its name still leads to these bytes. An error says what happened, in whole sentences.
    Result<> checkName() const;

    Result<> readBlock(uint64_t number, std::string &bytes) const;

private:
    struct Private;
    std::unique_ptr<Private> m_private;
};

/// One reader's place in a file, which must outlive it.
class FileReader
{
public:
    explicit FileReader(const InputFile &file)
        : m_file(file)
    {
    }

    /// As much of the start of `range` as one block holds, good until the next call. Empty at the end.
    Result<std::string_view> startOf(ByteRange range);
    /// All of `range` that the file has.
    Result<std::string> read(ByteRange range);
    Result<> forEachPart(ByteRange range, const std::function<void(std::string_view)> &take);

private:
    const InputFile &m_file;
    uint64_t m_begin = 0;
    std::string m_block;
};

/// Collects bytes that must be read more than once: a few in memory, more in a temporary file that only its
/// owner can read.
class Spool
{
public:
    Spool();
    ~Spool();

    /// After an error it takes no more.
    void append(std::string_view bytes);
    bool hasFailed() const { return !m_soundness; }
    /// Gives the first error, if there was one. `path` is where the bytes came from.
    Result<std::shared_ptr<InputFile>> finish(std::string path);

private:
    Result<> write(std::string_view bytes);

    std::unique_ptr<QIODevice> m_device;
    uint64_t m_size = 0;
    Result<> m_soundness;
};

Error unreadable(const std::string &path, const Error &why);

} // namespace sightglass
