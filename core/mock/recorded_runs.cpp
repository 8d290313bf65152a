#include "core/mock/recorded_runs.h"

#include "core/json/string_map.h"
#include "core/protocols/agui/announced_interrupts.h"
#include "core/reducers/interrupts.h"
#include "core/replay/event_export.h"
#include "core/replay/event_source.h"
#include "core/replay/replay.h"

#include <algorithm>

namespace sightglass {
namespace {

/// A run's events as the checker delivered them.
struct Delivered {
    Run run;
    std::vector<Event> events;
    bool endsWithLostLink = false;

    /// Empty in a capture, which has no requests.
    const Json &input() const
    {
        static const Json none;
        return events.front().type == EventType::RunRequested ? events.front().json : none;
    }
};

Result<std::vector<Delivered>> deliveredRunsOf(const Protocol &protocol, const JournalSource &journal)
{
    bool isLinkLost = false;
    std::vector<Delivered> runs;
    EventSource source(protocol, ProblemLog::Mode::Repair, [&](const Event &event, const Run &run) {
        runs.resize(run.number);
        runs.back().events.push_back(event);
        runs.back().endsWithLostLink = isLinkLost;
    });
    const Result<> read = journal.forEach([&](const Entry &entry) {
        const auto *end = std::get_if<Entry::End>(&entry.content);
        isLinkLost = end && end->how == Entry::End::How::Lost;
        source.push(entry);
    });
    if (!read)
        return read.error();
    source.finish();
    for (const Run &run : source.runs().all())
        runs[run.number - 1].run = run;
    std::erase_if(runs, [](const Delivered &each) {
        return std::ranges::none_of(each.events,
                                    [](const Event &event) { return event.type <= EventType::Custom; });
    });
    return runs;
}

std::vector<RecordedEvent> exportOf(const Delivered &delivered)
{
    const Run &run = delivered.run;
    std::vector<RecordedEvent> events;
    double offset = 0;
    EventExport exporter([&](const Json &event) { events.push_back({event, offset}); });
    for (const Event &event : delivered.events) {
        // What a later request corrects was no part of the wait.
        const double at = run.endedAt > 0 ? std::min(event.at, run.endedAt) : event.at;
        if (run.startedAt > 0 && event.type <= EventType::Custom)
            offset = std::max(offset, at - run.startedAt);
        exporter.push(event);
    }
    exporter.finish();
    return events;
}

std::vector<Json> newMessagesOf(const Delivered &delivered, StringSet &known)
{
    std::vector<Json> found;
    for (const Event &event : delivered.events) {
        const bool isInput = event.type == EventType::RunRequested || event.type == EventType::RunStarted;
        if (event.type == EventType::ToolCallResult)
            known.insert(event.messageId());
        for (const Json *list : {&event["messages"], &event["newMessages"], &event["input"]["messages"]}) {
            for (const Json &message : list->items()) {
                const bool isApps = message["role"].is("user") || (isInput && message["role"].is("tool"));
                if (known.insert(message["id"].string()).second && isApps)
                    found.push_back(message);
            }
        }
    }
    return found;
}

std::vector<std::string> interruptsOf(const Delivered &delivered, const Json &ending)
{
    if (delivered.run.outcome != Outcome::Interrupt)
        return {};
    std::vector<std::string> ids;
    for (const Json &interrupt : ending["outcome"]["interrupts"].items())
        ids.push_back(interrupt["id"].string());
    return ids.empty() ? std::vector<std::string>(1) : ids;
}

// The recorded user may have answered only some, or have gone on with another message.
void keepAnswered(std::vector<std::string> &interrupts, const Json &nextInput)
{
    if (nextInput["messages"].exists() || nextInput["newMessages"].exists())
        std::erase_if(interrupts, [&](const std::string &id) { return !answersInterrupt(nextInput, id); });
}

} // namespace

Result<RecordedThread> recordedThreadOf(const Recording &recording)
{
    const Result<std::string> protocol = protocolOf(recording);
    if (!protocol)
        return protocol.error();
    const Result<std::vector<Delivered>> runs =
        deliveredRunsOf(*protocolNamed(*protocol), *recording.journal);
    if (!runs)
        return runs.error();
    RecordedThread thread;
    StringSet knownMessages;
    for (const Delivered &delivered : *runs) {
        RecordedRun run{exportOf(delivered), newMessagesOf(delivered, knownMessages)};
        run.awaitedInterrupts = interruptsOf(delivered, run.events.back().json);
        for (const Event &event : delivered.events) {
            if (event.interrupt.exists())
                run.announcements.push_back({event.json});
        }
        run.requestedAt = delivered.run.startedAt;
        run.wasLost = delivered.run.outcome == Outcome::Truncated && delivered.endsWithLostLink;
        for (size_t number = thread.eventCount(); RecordedEvent &event : run.events)
            event.number = ++number;
        if (thread.runs.empty())
            thread.id = delivered.run.threadId;
        else
            keepAnswered(thread.runs.back().awaitedInterrupts, delivered.input());
        thread.runs.push_back(std::move(run));
    }
    return thread;
}

bool answersInterrupt(const Json &input, const std::string &id)
{
    // Announced interrupts may have no ids, so a command answers them all.
    if (agui::resumeCommandIn(input).exists())
        return true;
    return id.empty() ? input["resume"].size() > 0 || input["answer"].exists()
                      : RequestAnswers(input).to({.id = id}).has_value();
}

} // namespace sightglass
