#pragma once

#include "core/debugger/event_record.h"
#include "core/json/string_map.h"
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
    /// Where its time counts from. That is before `first` for a call that an earlier run asked for, since
    /// nothing is heard of such a call until its result.
    Position since = 0;
    uint32_t subject = 0; ///< Of a tool: subjectOf() its call's id.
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

    struct Scope {
        uint32_t span = 0;
        Position first = 0;
    };
    /// The owner's latest step that is still open, or else its lane. `step` chooses among several.
    Scope scopeOf(const std::string &owner, std::string_view step = {}) const;

private:
    /// The kind, the subagent if names are its own, and the id or name.
    using Key = std::tuple<Span::Kind, std::string, std::string>;

    struct Call {
        std::string name;
        bool isAnswered = false;
        std::optional<Span> answered; ///< If that was in this run, where it may yet turn out to have failed.
    };

    void beginRun(Position position);
    void recordItem(const Event &event);
    void recordCustom(const Event &event);
    void beginStep(const Event &event);
    void takeResult(const std::string &callId, const Json &result, const std::string &owner);
    void takeMessages(const Json &messages, bool hasResults);
    void setFailed(const std::string &callId, bool hasFailed);
    uint32_t parentOf(const Event &event, std::string_view messageId) const;
    Span &begin(const Key &key, std::string name, uint32_t parent);
    Span *touch(const Key &key);
    void end(const Key &key, bool hasFailed = false);
    void endRun(bool hasFailed);
    const Span &laneOf(const std::string &owner) const;

    Position m_position = 0;
    uint32_t m_count = 0;
    size_t m_runNumber = 0;
    Span m_run;
    std::map<Key, Span> m_open;
    std::vector<Span> m_ended;
    bool m_hasPaused = false;
    StringMap<Call> m_calls; ///< By id: those of this run, and earlier ones that may still get a result.
    StringMap<std::string> m_stepOfMessage;
};

} // namespace sightglass
