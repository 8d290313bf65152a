#include "core/compare/side.h"

#include "core/events/message.h"
#include "core/json/text.h"
#include "core/replay/event_source.h"

#include <algorithm>

namespace sightglass {
namespace {

constexpr size_t longestMessage = 80;

std::vector<Row>::const_iterator startOfLastTurn(const std::vector<Row> &rows)
{
    const auto last =
        std::find_if(rows.rbegin(), rows.rend(), [](const Row &row) { return row.speaker == Speaker::User; });
    return std::find_if(last, rows.rend(), [&](const Row &row) { return row.messageId != last->messageId; })
        .base();
}

Json lastUserMessageIn(const Event &event)
{
    const Json &input = event.type == EventType::RunStarted ? event["input"] : event.json;
    const auto messages = input[input["newMessages"].exists() ? "newMessages" : "messages"].items();
    const auto found = std::find_if(messages.rbegin(), messages.rend(),
                                    [](const Json &message) { return message["role"].is("user"); });
    return found == messages.rend() ? Json() : *found;
}

} // namespace

Result<Side> sideOf(Replay &replay, Extent extent)
{
    const Summary summary = replay.summary();
    Side side{.state = summary.state, .run = summary.run};
    replay.takeChanges().applyTo(side.rows);
    size_t firstRun = 1;
    if (const auto start = startOfLastTurn(side.rows);
        extent == Extent::LastTurn && start != side.rows.end()) {
        // A notice may stand before the first run.
        firstRun = std::max(firstRun, runOf(start->id));
        side.rows.erase(side.rows.begin(), start);
    }
    Result<SideIds> ids = idsOf(replay, firstRun);
    if (!ids)
        return ids.error();
    side.ids = std::move(*ids);
    for (size_t number = side.run.number; number >= firstRun;
         number = replay.runs()[number - 1].parentNumber) {
        const Run &run = replay.runs()[number - 1];
        side.usage += run.usage;
        if (run.startedAt > 0 && run.endedAt > 0)
            side.duration += run.endedAt - run.startedAt;
        if (run.startedAt > 0 && run.firstTextAt > 0)
            side.timeToFirstText = run.firstTextAt - run.startedAt;
    }
    return side;
}

Result<Side> sideOf(const Recording &recording, size_t run, Extent extent, bool isStrict)
{
    Replay replay(recording.protocol, {.strict = isStrict, .journal = recording.journal});
    const Result<> played = replay.playAll();
    const Result<> shown = played && run > 0 ? replay.showRunNumbered(run) : played;
    return shown ? sideOf(replay, extent) : shown.error();
}

Result<std::vector<RunChoice>> runChoicesOf(const Recording &recording)
{
    std::vector<RunChoice> choices;
    EventSource source(
        *protocolNamed(recording.protocol), ProblemLog::Mode::Repair,
        [&](const Event &event, const Run &run) {
            if (run.number > choices.size())
                choices.push_back(run.parentNumber > 0 ? choices[run.parentNumber - 1] : RunChoice());
            if (const Json message = lastUserMessageIn(event); message.exists()) {
                RunChoice &choice = choices.back();
                choice.message = abbreviated(toValidUtf8(textOf(message["content"])), longestMessage);
                choice.messageId = message["id"].string();
            }
        });
    if (const Result<> read = source.playAll(*recording.journal); !read)
        return read.error();
    for (size_t index = 0; index < choices.size(); ++index)
        choices[index].run = source.runs().all()[index];
    return choices;
}

bool leadsTo(const std::vector<RunChoice> &runs, size_t earlier, size_t later)
{
    while (later > earlier)
        later = runs[later - 1].run.parentNumber;
    return later == earlier;
}

size_t counterpartOf(const std::vector<RunChoice> &runs, size_t number)
{
    for (size_t other = runs.size(); other > 0; --other) {
        if (!leadsTo(runs, other, number) && !leadsTo(runs, number, other))
            return other;
    }
    const std::string &messageId = runs[number - 1].messageId;
    size_t earlier = runs[number - 1].run.parentNumber;
    while (earlier > 0 && !messageId.empty() && runs[earlier - 1].messageId == messageId)
        earlier = runs[earlier - 1].run.parentNumber;
    return earlier;
}

} // namespace sightglass
