#include "core/protocols/agui/announced_interrupts.h"

#include "core/events/event.h"

namespace sightglass::agui {

Json interruptAnnouncedBy(const Json &frame)
{
    if (!frame["type"].is(nameOf(EventType::Custom)) || !frame["name"].is(announcementName))
        return {};
    // The value is the question itself if that is a string, and otherwise JSON text.
    const Json parsed = Json::parseOrAbsent(frame["value"].string());
    const Json &value = parsed.isObject() || parsed.isArray() ? parsed : frame["value"];
    // The checker has yet to repair Python's spelling.
    const Json &id = frame[frame["rawEvent"].exists() ? "rawEvent" : "raw_event"]["id"];
    return Json::object({{"id", id.isString() ? id : Json()},
                         {"reason", announcementName},
                         {"message", value.isString() ? value : Json()},
                         {"metadata", Json::object({{"sightglass", Json::object({{"raw", value}})}})}});
}

bool wasAnnounced(const Json &interrupt)
{
    return interrupt["reason"].is(announcementName) && interrupt["metadata"]["sightglass"].exists();
}

const Json &resumeCommandIn(const Json &input)
{
    return input["forwardedProps"]["command"]["resume"];
}

} // namespace sightglass::agui
