#include "core/protocols/langgraph/pauses.h"

#include "core/approvals/breakpoint.h"
#include "core/events/extension_events.h"
#include "core/protocols/langgraph/wire.h"

#include <algorithm>
#include <utility>

namespace sightglass::langgraph {
namespace {

Json toAgUiInterrupt(const Json &interrupt)
{
    // A dump of Python's own state may have nothing but its repr.
    const Json &printed = interrupt.isString() ? interrupt : interrupt["repr"];
    const Json value = interrupt["value"].exists() ? interrupt["value"]
                     : printed.exists()            ? printed
                                                   : nullptr;
    const Json &schema = interrupt["response_schema"].hasValue()
                           ? interrupt["response_schema"]
                           : either(value, "responseSchema", "response_schema");
    // Python's langgraph has `id` from 0.6 and `interrupt_id` from 0.4. Before that there is only `ns`.
    const std::string &id = either(interrupt, "id", "interrupt_id").string();
    return Json::object(
        {{"id", id.empty() ? std::string(mintedIdPrefix) + interrupt["ns"].at(0).string() : id},
         {"reason", value["reason"].isString() ? value["reason"] : "langgraph:interrupt"},
         {"message", textOrAbsent(value.isString() ? value : value["message"])},
         {"toolCallId", textOrAbsent(either(value, "toolCallId", "tool_call_id"))},
         {"responseSchema", schema.isObject() ? schema : Json()},
         {"expiresAt", textOrAbsent(either(value, "expiresAt", "expires_at"))},
         {"metadata", Json::object({{"langgraph", Json::object({{"raw", value}})}})}});
}

Json *withIdOf(std::vector<Json> &interrupts, const Json &interrupt)
{
    const auto found =
        std::ranges::find_if(interrupts, [&](const Json &each) { return each["id"] == interrupt["id"]; });
    return found == interrupts.end() ? nullptr : &*found;
}

} // namespace

void Pauses::beginRun()
{
    m_earlier = m_waiting;
    m_raised.clear();
}

void Pauses::raise(const Json &interrupt)
{
    const Json converted = toAgUiInterrupt(interrupt);
    if (Json *known = withIdOf(m_raised, converted)) {
        if (converted["responseSchema"].exists())
            known->set("responseSchema", converted["responseSchema"]);
        return;
    }
    m_raised.push_back(converted);
    // As LangGraph's own adapter does, for the clients that read an export and know only that way.
    Event announcement =
        Event::make(EventType::Custom, {{"name", "on_interrupt"},
                                        {"value", converted["metadata"]["langgraph"]["raw"].toText()}});
    announcement.interrupt = converted;
    m_output.send(std::move(announcement));
}

Json Pauses::settle()
{
    m_waiting = m_raised;
    return Json::array(m_waiting);
}

void Pauses::settleBrokenRun()
{
    std::vector<Json> waiting = m_earlier;
    for (const Json &interrupt : m_raised) {
        if (!withIdOf(waiting, interrupt))
            waiting.push_back(interrupt);
    }
    if (std::exchange(m_waiting, waiting) != waiting)
        announceWaiting();
}

bool Pauses::correct(const std::vector<Json> &interrupts, const Json &breakpoint)
{
    std::vector<Json> waiting;
    std::ranges::transform(interrupts, std::back_inserter(waiting), toAgUiInterrupt);
    if (breakpoint.exists())
        waiting.push_back(breakpoint);
    if (std::ranges::is_permutation(waiting, m_waiting))
        return false;
    m_waiting = std::move(waiting);
    return true;
}

Json Pauses::breakpoint() const
{
    return !m_waiting.empty() && isBreakpoint(m_waiting.front()) ? m_waiting.front() : Json();
}

void Pauses::announceWaiting()
{
    m_output.say(extension::Waiting{Json::array(m_waiting)});
}

} // namespace sightglass::langgraph
