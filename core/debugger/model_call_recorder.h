#pragma once

#include "core/debugger/spans.h"
#include "core/events/model_events.h"
#include "core/rare.h"

#include <deque>

namespace sightglass {

/// One call of a model. It holds no content, only the positions at which to find it.
struct ModelCallRecord {
    static constexpr uint32_t none = UINT32_MAX;

    uint32_t index = 0; ///< Calls are numbered as they are first heard of.
    uint32_t previous = none; ///< The call before it on its branch.
    uint32_t span = 0; ///< The step, subagent or run that made it.
    Position awaited = 0; ///< The last event that it must have waited for.
    Position history = 0; ///< Where the conversation stood when it began.
    Position first = 0;
    Position firstToken = 0;
    Position last = 0;
    // The events that report these messages; 0 if none does.
    Position input = 0;
    Position output = 0;
    bool isReported = false; ///< Otherwise it is inferred from its output.
    bool hasFailed = false;
    std::vector<Position> parts; ///< Where each thought, text and tool call that came out begins.
    std::string model;
    Rare<Usage> usage;
    Json times; ///< As extension::ModelCall has them.
};

/// Finds the model calls among the events. Where the agent reports none, thoughts, a text and tool calls that
/// follow each other are taken for the output of one.
class ModelCallRecorder
{
public:
    /// `spans` must have had each event first.
    explicit ModelCallRecorder(const SpanRecorder &spans)
        : m_spans(spans)
    {
    }

    void record(Position position, const Event &event, const Run &run);
    /// Those that have begun or may have changed since the last call.
    std::vector<ModelCallRecord> take();

private:
    /// What a subagent, or one of several steps at once, does in order: its id, and the step's name.
    using Lane = std::pair<std::string, std::string>;

    struct Call {
        ModelCallRecord record;
        Lane lane;
        int openParts = 0;
        bool wasAnnounced = false; ///< It was reported before its output, so all that follows is its own.
        bool takesMore = true;
        bool hasAnswered = false; ///< With a text or a tool call.
        bool hasChanged = false;
    };

    void beginRun(const Run &run);
    void endRun(const Run &run);
    void takeReport(const extension::ModelCall &report, const std::string &owner);
    Call *callFor(const extension::ModelCall &report, const std::string &owner);
    void beginPart(const Event &event, const Run &run);
    void continuePart(const std::string &id);
    void endPart(const std::string &id, bool brokeOff);
    void takeResult(const std::string &callId);
    Call &begin(Lane lane);
    Call *find(std::string_view id);
    Call *latestOf(const std::string &owner);
    Call &edit(uint32_t index);

    const SpanRecorder &m_spans;
    Position m_position = 0;
    Position m_lastSnapshot = 0;
    size_t m_runNumber = 0;
    uint32_t m_count = 0;
    /// By run number: its last call, or that of the runs which it continues.
    std::vector<uint32_t> m_lastOfRun = {ModelCallRecord::none};
    StringSet m_unanswered; ///< Tool calls.
    std::vector<ModelCallRecord> m_ended;

    // These are of the current run.
    std::deque<Call> m_calls;
    std::vector<Call *> m_changed;
    StringMap<uint32_t> m_byId; ///< Also by the ids of their parts.
    StringMap<uint32_t> m_latest; ///< By owner.
    std::map<Lane, Position> m_awaited;
};

} // namespace sightglass
