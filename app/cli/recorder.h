#pragma once

#include "core/result.h"

#include <QFile>

namespace sightglass {

/// The file of `--record`, which only its owner can read. It is unbuffered, so that it can be read as it
/// grows and holds all that came however the program ends. A file that has something in it is left as it is
/// until an agent has answered.
class Recorder
{
public:
    Result<> open(const QString &path);
    /// False once a write has failed.
    bool isOpen() const { return m_file.isOpen(); }
    /// Whether another Sightglass is recording to the same file.
    bool isShared() const { return m_isShared; }
    /// Whether the lines are still held back, for the sake of what the file has in it.
    bool isWaiting() const { return isOpen() && m_isWaiting; }

    Result<> write(const std::string &lines);
    /// Takes back all that was written, for which the file must be no pipe.
    void rewind();
    bool canRewind() const { return !m_file.isSequential(); }
    /// An agent has answered, so the file may be replaced.
    Result<> stopWaiting();

private:
    Error fail();

    QFile m_file;
    std::string m_held;
    bool m_isWaiting = false;
    bool m_isShared = false;
};

} // namespace sightglass
