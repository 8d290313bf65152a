#pragma once

#include "core/debugger/event_record.h"
#include "core/reducers/run.h"

#include <map>

namespace sightglass {

/// Something that lasted from one event to another.
struct Span {
    enum class Kind : uint8_t { Run, Step, Subagent, Reasoning, Message, Tool };
    static constexpr uint32_t noParent = UINT32_MAX;

    uint32_t index = 0; ///< Spans are numbered as they begin.
    uint32_t parent = noParent;
    Position first = 0;
    Position last = 0; ///< While it is open, the last event that was its own.
    uint32_t deltaCount = 0;
    uint32_t resultSize = 0;
    Kind kind = Kind::Run;
    bool isOpen = true;
    bool hasFailed = false;
    std::string name; ///< Of a step, a subagent or a tool; a run's id.
};

std::string_view nameOf(Span::Kind kind);

class SpanRecorder
{
public:
    void record(Position position, const Event &event, const Run &run);
    /// Those that have begun or changed since the last call, or are still open.
    std::vector<Span> take();

private:
    /// The kind, the subagent if names are its own, and the id or name.
    using Key = std::tuple<Span::Kind, std::string, std::string>;

    void recordItem(const Event &event);
    void begin(const Key &key, std::string name, uint32_t parent);
    Span *touch(const Key &key);
    void end(const Key &key, bool hasFailed = false);
    void endRun(bool hasFailed);
    uint32_t laneOf(const std::string &owner) const;
    uint32_t scopeOf(const std::string &owner) const;

    Position m_position = 0;
    uint32_t m_count = 0;
    size_t m_runNumber = 0;
    Span m_run;
    std::map<Key, Span> m_open;
    std::vector<Span> m_ended;
};

} // namespace sightglass
