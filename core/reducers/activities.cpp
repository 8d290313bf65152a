#include "core/reducers/activities.h"

#include "core/events/rules.h"
#include "core/json/patch.h"
#include "core/json/text.h"
#include "core/reducers/messages.h"

namespace sightglass {
namespace {

void takeSnapshot(MessageList &history, const Event &event)
{
    Json message = Json::object({{"id", event.messageId()},
                                 {"role", "activity"},
                                 {"activityType", event["activityType"]},
                                 {"content", event["content"]},
                                 {"subagentRunId", event["subagentRunId"]}});
    MessageList::Held *held = history.find(event.messageId());
    if (!held) {
        held = &history.append(std::move(message));
    } else if (event["replace"] != Json(false)) {
        if (held->role().is("activity"))
            message.set("metadata", held->json()["metadata"]);
        history.replace(*held, std::move(message));
    }
    if (held->role().is("activity"))
        mergeMetadata(held->edit(), event);
}

void takeDelta(MessageList &history, const Event &event, ProblemLog &problems)
{
    const std::string subject = "ACTIVITY_DELTA for " + inQuotes(event.messageId()) + ": ";
    MessageList::Held *held = history.find(event.messageId());
    if (!held || !held->role().is("activity"))
        return problems.report(rules::activityTargetMissing, subject + "there is no such activity.");
    mergeMetadata(held->edit(), event);
    const size_t others = history.activityWeight() - held->activityWeight;
    if (const auto failure = applyPatch(*held->edit().edit("content"), event["patch"], others))
        return problems.report(failure->isPastLimit ? rules::patchTooLarge : rules::patchFailed,
                               subject + failure->message + ".", "activity");
    history.weigh(*held);
    held->edit().set("activityType", event["activityType"]);
    if (!held->json()["content"].isObject())
        problems.report(rules::activityContentNotObject, subject + "the content is no longer an object.");
}

} // namespace

void reduceActivity(MessageList &history, const Event &event, ProblemLog &problems)
{
    if (event.type == EventType::ActivitySnapshot)
        takeSnapshot(history, event);
    else if (event.type == EventType::ActivityDelta)
        takeDelta(history, event, problems);
}

} // namespace sightglass
