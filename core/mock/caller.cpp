#include "core/mock/caller.h"

#include "core/events/event.h"

#include <QDateTime>

#include <algorithm>
#include <ranges>

namespace sightglass {
namespace {

bool hasType(const Json &event, EventType type)
{
    return event["type"].is(nameOf(type));
}

bool isAlike(const Json &message, const Json &other)
{
    return message["role"] == other["role"] && message["toolCallId"] == other["toolCallId"];
}

/// A run that only says once more what the thread waits for, as a real agent's would.
RecordedRun reminderOf(const RecordedRun &paused)
{
    RecordedRun reminder{.events = {{Event::make(EventType::RunStarted).json}},
                         .requestedAt = paused.requestedAt + paused.events.back().offset};
    std::ranges::copy(paused.announcements, std::back_inserter(reminder.events));
    for (const RecordedEvent &event : paused.events) {
        if (hasType(event.json, EventType::RunFinished))
            reminder.events.push_back({event.json});
    }
    return reminder;
}

// Clients refuse to answer an interrupt whose time is up.
void postponeDeadlines(Json &finish, double milliseconds)
{
    if (finish["outcome"]["interrupts"].size() == 0)
        return;
    for (Json &interrupt : finish.edit("outcome")->edit("interrupts")->editItems()) {
        const QDateTime deadline =
            QDateTime::fromString(QString::fromStdString(interrupt["expiresAt"].string()), Qt::ISODate);
        if (deadline.isValid())
            interrupt.set(
                "expiresAt",
                deadline.addMSecs(qint64(milliseconds)).toUTC().toString(Qt::ISODateWithMs).toStdString());
    }
}

} // namespace

Result<RecordedRun> Caller::respondTo(const Json &input, double now)
{
    const std::vector<RecordedRun> &runs = m_thread.runs;
    const auto isAnswered = [&](const std::string &id) { return answersInterrupt(input, id); };
    RecordedRun run;
    if (m_next > 0 && !std::ranges::all_of(runs[m_next - 1].awaitedInterrupts, isAnswered)) {
        run = reminderOf(runs[m_next - 1]);
    } else if (m_next < runs.size()) {
        run = runs[m_next++];
        adoptMessages(run, input);
    } else {
        return Error{"The recording has no more runs: this thread has had all " + std::to_string(runs.size())
                     + ". Another threadId starts from the first again."};
    }
    personalise(run, input, now);
    return run;
}

// Counted from the end, since either side may have come with an earlier history.
void Caller::adoptMessages(const RecordedRun &run, const Json &input)
{
    const std::span<const Json> sent = input["messages"].items();
    const Json *later = nullptr;
    for (const Json &recorded : run.newMessages | std::views::reverse) {
        const auto own = std::find_if(sent.rbegin(), sent.rend(), [&](const Json &message) {
            return isAlike(message, recorded) && message["id"].isString()
                && !m_seenIds.contains(message["id"].string());
        });
        // A message that was sent without an id has had two: ours, and then the agent's.
        if (later && isAlike(*later, recorded) && (*later)["content"] == recorded["content"]) {
            if (const Json *adopted = lookUp(m_ownMessages, (*later)["id"].string()))
                m_ownMessages[recorded["id"].string()] = *adopted;
        } else if (own != sent.rend()) {
            m_ownMessages[recorded["id"].string()] = *own;
            m_seenIds.insert((*own)["id"].string());
        }
        later = &recorded;
    }
    for (const Json &message : sent)
        m_seenIds.insert(message["id"].string());
}

Json Caller::withOwnMessages(Json messages) const
{
    for (Json &message : messages.editItems()) {
        if (const Json *own = lookUp(m_ownMessages, message["id"].string()))
            message = *own;
    }
    return messages;
}

void Caller::personalise(RecordedRun &run, const Json &input, double now) const
{
    const auto takeIds = [&](Json &target) {
        target.set("threadId", input["threadId"]);
        target.set("runId", input["runId"]);
    };
    const auto takeStart = [&](Json &target) {
        takeIds(target);
        target.set("parentRunId", Json::unlessEmpty(input["parentRunId"].string()));
    };
    for (RecordedEvent &each : run.events) {
        Json &event = each.json;
        if (hasType(event, EventType::RunStarted)) {
            takeStart(event);
            if (Json *echo = event.edit("input")) {
                takeStart(*echo);
                echo->set("messages", withOwnMessages((*echo)["messages"]));
            }
        } else if (hasType(event, EventType::RunFinished)) {
            takeIds(event);
            if (run.requestedAt > 0)
                postponeDeadlines(event, now - run.requestedAt);
        } else if (hasType(event, EventType::MessagesSnapshot)) {
            event.set("messages", withOwnMessages(event["messages"]));
        }
    }
}

} // namespace sightglass
