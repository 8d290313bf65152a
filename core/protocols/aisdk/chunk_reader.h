#pragma once

#include "core/journal/entry.h"
#include "core/journal/framer.h"
#include "core/json/stream_parser.h"
#include "core/protocols/aisdk/chunk.h"

namespace sightglass::aisdk {

/// Reads the response to one chat request, and says why it ended.
class ChunkReader
{
public:
    ChunkReader(Checker &checker, std::function<void(const Chunk &)> take)
        : m_checker(checker)
        , m_take(std::move(take))
    {
    }

    void begin(const Entry::Response &response);
    void read(std::string_view bytes);
    /// For the case that the answer was not whole. `end` is null if the journal moved on without one.
    ResponseEnd end(const Entry::End *end);

    bool hasBytes() const { return !m_opening.empty(); }
    /// Whether a stream came without the header that announces it.
    bool lacksHeader() const { return m_hasChunks && m_lacksHeader; }

private:
    bool isAccepted() const { return m_status / 100 == 2; }
    void takeFrame(const Frame &frame);
    ResponseEnd describeEnd(const Entry::End *end) const;

    Checker &m_checker;
    std::function<void(const Chunk &)> m_take;
    std::unique_ptr<Framer> m_framer = makeTextFramer();
    StreamParser m_parser;
    int m_status = 0;
    std::string m_opening; ///< The start of the body, for explaining one that holds no chunks.
    bool m_declaresStream = true;
    bool m_lacksHeader = false;
    bool m_isVersion4 = false;
    bool m_hasChunks = false;
    bool m_cutInFrame = false;
};

} // namespace sightglass::aisdk
