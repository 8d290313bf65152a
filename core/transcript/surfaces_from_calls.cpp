#include "core/transcript/surfaces_from_calls.h"

#include "core/events/message.h"
#include "core/json/text.h"

#include <algorithm>
#include <array>

namespace sightglass {
namespace {

using a2ui::Route;

constexpr std::string_view activityType = "a2ui-surface";
constexpr auto envelopeTools = std::to_array<std::string_view>(
    {"render_a2ui_surface", "generate_a2ui_schema", "send_a2ui_json_to_client"});
/// A middleware turns these into activities, which are then the only thing to draw from.
constexpr auto middlewareTools =
    std::to_array<std::string_view>({"render_a2ui", "generate_a2ui", "log_a2ui_event"});

Json parsed(const Json &value)
{
    return value.isString() ? Json::parseOrAbsent(value.string()) : value;
}

std::string noteOf(const Json &status)
{
    if (!status["status"].is("retrying"))
        return {};
    const bool isCounted = status["attempt"].isNumber() && status["maxAttempts"].isNumber();
    return "Trying again"
         + (isCounted ? ": attempt " + status["attempt"].toText() + " of " + status["maxAttempts"].toText()
                      : "");
}

} // namespace

bool SurfacesFromCalls::start(const Event &event)
{
    const std::string &callId = event.toolCallId();
    const std::string &messageId = m_history.holderOfCall(callId)->json()["id"].string();
    if (m_previews.contains(callId) && !isOtherCall(m_calls[callId], callId, messageId)) {
        m_calls[callId].messageId = messageId;
        return true;
    }
    m_previews.erase(callId);
    m_calls.erase(callId);
    if (!onlyRenders(callId, event["toolCallName"]))
        return false;
    m_previews[callId];
    const Call &call = addCall(callId, event["toolCallName"], messageId);
    if (!call.isOver)
        m_surfaces.expect(call.source, {messageId});
    return true;
}

void SurfacesFromCalls::append(const Event &event)
{
    Preview *preview = lookUp(m_previews, event.toolCallId());
    const Call *call = preview ? lookUp(m_calls, event.toolCallId()) : nullptr;
    if (!call || call->isOver)
        return;
    preview->deltas.scan(argumentsOf(event.toolCallId()));
    m_surfaces.extend(call->source, {call->messageId}, preview->deltas.found());
}

void SurfacesFromCalls::end(const Event &event)
{
    Call *call = lookUp(m_calls, event.toolCallId());
    // A cumulative event that comes later would count its envelopes differently.
    if (call && showArguments(*call, argumentsOf(event.toolCallId()), {}))
        call->isOver = true;
}

std::string SurfacesFromCalls::takePartial(const Event &event)
{
    const Json given = parsed(event["value"]);
    const Json value = given["data"].exists() ? parsed(given["data"]) : given;
    const std::string &callId = value["tool_call_id"].string();
    const std::string &text = value["args_so_far"].string();
    if (callId.empty())
        return {};
    if (m_previews.try_emplace(callId).second) {
        const MessageList::Held *holder = m_history.holderOfCall(callId);
        const Call &added = addCall(callId, {}, holder ? holder->json()["id"].string() : callId);
        m_surfaces.expect(added.source, {added.messageId});
    }
    Preview &preview = m_previews[callId];
    const Call &call = m_calls[callId];
    if (call.isOver || preview.partialText.starts_with(text))
        return callId;
    // The last three bytes may be half of a surrogate pair, which the next text has whole.
    const size_t settled = std::max<size_t>(preview.partialText.size(), 3) - 3;
    const bool startsOver = !text.starts_with(std::string_view(preview.partialText).substr(0, settled));
    if (startsOver)
        preview.partials = {};
    preview.partialText = text;
    preview.partials.scan(text);
    if (startsOver)
        m_surfaces.replace(call.source, {call.messageId}, preview.partials.found());
    else
        m_surfaces.extend(call.source, {call.messageId}, preview.partials.found());
    return callId;
}

void SurfacesFromCalls::settle()
{
    m_previews.clear();
}

Json SurfacesFromCalls::withoutRendering(Json message) const
{
    const auto renders = [&](const Json &call) {
        return onlyRenders(call["id"].string(), call["function"]["name"]);
    };
    if (std::ranges::any_of(message["toolCalls"].items(), renders))
        std::erase_if(message.edit("toolCalls")->editItems(), renders);
    return message;
}

void SurfacesFromCalls::showCalls(const Json &message, RowId before)
{
    const std::string &messageId = message["id"].string();
    for (const Json &given : message["toolCalls"].items()) {
        const std::string &callId = given["id"].string();
        Call *call = lookUp(m_calls, callId);
        if (call && isOtherCall(*call, callId, messageId)) {
            m_calls.erase(callId);
            call = nullptr;
        }
        if (!call && onlyRenders(callId, given["function"]["name"]))
            call = &addCall(callId, given["function"]["name"], messageId);
        if (call) {
            call->messageId = messageId;
            showArguments(*call, given["function"]["arguments"].string(), before);
        }
    }
}

void SurfacesFromCalls::withdrawCalls(const Json &message)
{
    for (const Json &given : message["toolCalls"].items()) {
        const std::string &callId = given["id"].string();
        if (!onlyRenders(callId, given["function"]["name"]))
            continue;
        Call *known = lookUp(m_calls, callId);
        Call &call = known ? *known : addCall(callId, given["function"]["name"], message["id"].string());
        call.isOver = call.isSuperseded = true;
        m_surfaces.withdraw(call.source);
    }
}

Json SurfacesFromCalls::showResult(const Json &message, std::optional<RowId> before)
{
    const std::string &callId = message["toolCallId"].string();
    const Json &content = message["content"];
    const std::string parts = content.isArray() ? textOf(content) : "";
    const std::string &text = content.isArray() ? parts : content.string();
    Call *call = lookUp(m_calls, callId);
    if (!call && text.find("a2ui_operations") == std::string::npos)
        return message;
    const Json result = parsed(Json::parseOrAbsent(text));
    if (!call && !result["a2ui_operations"].isArray())
        return message;
    if (!call) {
        const MessageList::Held *holder = m_history.holderOfCall(callId);
        call = &addCall(callId, middlewareTools.front(), (holder ? holder->json() : message)["id"].string());
        call->onlyRenders = false;
    }

    const SurfaceRows::Place place{call->messageId, before};
    const Json &error = message["error"].exists() ? message["error"] : result["error"];
    const auto envelopes = a2ui::envelopesIn(result);
    if (envelopes && std::ranges::any_of(*envelopes, a2ui::isEnvelope) && !call->isSuperseded)
        m_surfaces.replace(call->source, place, *envelopes);
    else if (error.hasValue() && !call->isSuperseded)
        m_surfaces.fail(call->source, place, error.toText());
    call->isOver = true;
    if (call->onlyRenders)
        return {};
    Json shown = message;
    shown.set("content", "Shown as an interface.");
    return shown;
}

bool SurfacesFromCalls::isSurfaceActivity(const Json &message)
{
    return message["activityType"].is(activityType) && message["role"].is("activity");
}

void SurfacesFromCalls::showActivity(const Json &message, std::optional<RowId> before)
{
    const SurfaceRows::Place place{message["id"].string(), before};
    const auto [entry, isNew] = m_activities.try_emplace(place.messageId);
    if (isNew)
        entry->second =
            m_surfaces.surfaces().addSource(Surfaces::SourceKind::Activity, Route::ForwardedProps);
    const Json &content = message["content"];
    if (const auto envelopes = a2ui::envelopesIn(content); envelopes && !envelopes->empty())
        m_surfaces.replace(entry->second, place, *envelopes);
    else if (content["status"].is("failed"))
        m_surfaces.fail(entry->second, place, content["error"].toText());
    else
        m_surfaces.expect(entry->second, place, noteOf(content));
}

std::vector<SurfaceRows::SourceId> SurfacesFromCalls::sourcesOf(const Json &message) const
{
    std::vector<SurfaceRows::SourceId> sources;
    if (const auto *source = lookUp(m_activities, message["id"].string()))
        sources.push_back(*source);
    for (const Json &given : message["toolCalls"].items()) {
        if (const Call *call = lookUp(m_calls, given["id"].string()))
            sources.push_back(call->source);
    }
    return sources;
}

std::vector<SurfaceRows::SourceId> SurfacesFromCalls::take(const Json &message)
{
    std::vector<SurfaceRows::SourceId> sources;
    if (const auto node = m_activities.extract(message["id"].string()))
        sources.push_back(node.mapped());
    for (const Json &given : message["toolCalls"].items()) {
        const std::string &callId = given["id"].string();
        if (m_history.holderOfCall(callId) || m_previews.contains(callId))
            continue;
        if (const auto node = m_calls.extract(callId))
            sources.push_back(node.mapped().source);
    }
    return sources;
}

/// Some models number the calls of each answer from nought, so another message's call can have the same id.
bool SurfacesFromCalls::isOtherCall(const Call &call, const std::string &callId,
                                    const std::string &messageId) const
{
    const MessageList::Held *other = call.messageId == messageId ? nullptr : m_history.find(call.messageId);
    return other && other->call(callId).exists();
}

/// A tool of any other name gives itself away by its previews, or by the activity that announces it.
bool SurfacesFromCalls::onlyRenders(const std::string &callId, const Json &name) const
{
    if (const Call *call = lookUp(m_calls, callId))
        return call->onlyRenders;
    return isAmong(name.string(), envelopeTools) || isAmong(name.string(), middlewareTools)
        || (!m_activities.empty() && m_activities.contains(std::string(activityType) + '-' + callId));
}

SurfacesFromCalls::Call &SurfacesFromCalls::addCall(const std::string &callId, const Json &name,
                                                    const std::string &messageId)
{
    const bool isMiddlewares = name.exists() && !isAmong(name.string(), envelopeTools);
    const auto source = m_surfaces.surfaces().addSource(
        Surfaces::SourceKind::Preview, isMiddlewares ? Route::ForwardedProps : Route::Message);
    const bool isSuperseded = isMiddlewares && usesActivities();
    return m_calls[callId] = {source, messageId, true, isSuperseded, isSuperseded};
}

const std::string &SurfacesFromCalls::argumentsOf(const std::string &callId) const
{
    static const Json none;
    const MessageList::Held *holder = m_history.holderOfCall(callId);
    return (holder ? holder->call(callId) : none)["function"]["arguments"].string();
}

bool SurfacesFromCalls::showArguments(const Call &call, const std::string &arguments,
                                      std::optional<RowId> before)
{
    const auto envelopes = call.isOver ? std::nullopt : a2ui::envelopesIn(Json::parseOrAbsent(arguments));
    if (envelopes)
        m_surfaces.replace(call.source, {call.messageId, before}, *envelopes);
    return envelopes.has_value();
}

/// A snapshot may list an activity after the call that it stands for.
bool SurfacesFromCalls::usesActivities() const
{
    return !m_activities.empty() || std::ranges::any_of(m_history.all(), [](const MessageList::Held &held) {
        return held.role().is("activity") && isSurfaceActivity(held.json());
    });
}

} // namespace sightglass
