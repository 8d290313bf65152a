#include "core/debugger/chrome_trace.h"

#include "core/debugger/spending.h"
#include "core/format_message.h"
#include "core/json/text.h"

#include <cmath>

namespace sightglass {
namespace {

/// A track of the format holds only spans that nest, so one that overlaps its neighbour takes another.
class Tracks
{
public:
    size_t place(const Span &span, Position last)
    {
        size_t track = span.parent == Span::noParent ? 0 : m_trackOf[span.parent];
        if (!fits(track, span, last)) {
            for (track = 0; !fits(track, span, last);)
                ++track;
        }
        m_stacks[track].push_back({span.index, last});
        m_lastStarts[track] = span.first;
        m_trackOf.push_back(track);
        return track;
    }

private:
    struct Open {
        uint32_t span = 0;
        Position last = 0;
    };

    bool fits(size_t track, const Span &span, Position last)
    {
        m_stacks.resize(std::max(m_stacks.size(), track + 1));
        m_lastStarts.resize(m_stacks.size());
        std::vector<Open> &stack = m_stacks[track];
        while (!stack.empty() && stack.back().last < span.since)
            stack.pop_back();
        return (stack.empty() || (stack.back().span == span.parent && last <= stack.back().last))
            && (span.since == span.first || m_lastStarts[track] <= span.since);
    }

    std::vector<std::vector<Open>> m_stacks;
    std::vector<Position> m_lastStarts; ///< A span that reaches back must not cover what is on its track.
    std::vector<size_t> m_trackOf;
};

} // namespace

Result<Json> chromeTraceOf(const Timeline &timeline)
{
    if (!timeline.hasTimes())
        return Error{formatMessage(QObject::tr("This capture has no times, so there is nothing to trace."))};
    const auto microseconds = [&](Position position) {
        return std::round(timeline.placeOf(position) * 1000);
    };
    Json events = Json::array();
    Tracks tracks;
    for (const Span &span : timeline.spans()) {
        const Position last = span.isOpen ? timeline.end() : span.last;
        events.append(Json::object(
            {{"name", toValidUtf8(span.name.empty() ? nameOf(span.kind) : span.name)},
             {"cat", toLowerAscii(nameOf(span.kind))},
             {"ph", "X"},
             {"ts", microseconds(span.since)},
             {"dur", microseconds(last) - microseconds(span.since)},
             {"pid", 1},
             {"tid", tracks.place(span, last) + 1},
             {"args", Json::object({{"firstEvent", span.first},
                                    {"lastEvent", last},
                                    {"deltas", span.deltaCount},
                                    {"failed", span.hasFailed},
                                    {"usage", spendingOf(timeline, span, {}).usage.toJson()}})}}));
    }
    const auto addInstant = [&](std::string_view name, std::string_view category, Position position) {
        events.append(Json::object({{"name", name},
                                    {"cat", category},
                                    {"ph", "i"},
                                    {"s", "p"},
                                    {"ts", microseconds(position)},
                                    {"pid", 1},
                                    {"tid", 1},
                                    {"args", Json::object({{"event", position}})}}));
    };
    for (const CheckpointMark &mark : timeline.checkpoints())
        addInstant("checkpoint", "checkpoint", mark.position);
    for (const ProblemMark &mark : timeline.problemMarks())
        addInstant(mark.rule->id, nameOf(mark.rule->level), mark.position);
    return Json::object({{"traceEvents", events}, {"displayTimeUnit", "ms"}});
}

} // namespace sightglass
