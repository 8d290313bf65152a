#pragma once

#include "core/protocols/aisdk/chat.h"
#include "core/protocols/aisdk/message_stream.h"

namespace sightglass::aisdk {

/// Starts and ends the run of one exchange, and leaves the history that follows from it there. The run ends
/// with its stream, since data can follow `finish` and `error`.
class ChatRun
{
public:
    ChatRun(Checker &checker, Exchange &exchange)
        : m_output(checker)
        , m_exchange(exchange)
    {
    }

    void take(const Chunk &chunk);
    /// Whether it has had [DONE].
    bool isOver() const { return m_isOver; }
    /// The response has ended.
    void end(const ResponseEnd &why);

private:
    void start();
    void takeError(const std::string &message);
    void conclude();
    void breakOff();
    void keep(const Json &message);

    Output m_output;
    Exchange &m_exchange;
    std::optional<MessageStream> m_stream;
    std::optional<std::string> m_error;
    std::optional<std::string> m_abortReason;
    std::optional<std::string> m_finishReason; ///< Absent again when a merged stream goes on.
    bool m_isOver = false;
};

} // namespace sightglass::aisdk
