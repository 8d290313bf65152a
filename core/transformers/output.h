#pragma once

#include "core/events/checker.h"
#include "core/events/extension_events.h"

namespace sightglass {

/// Why something is being ended.
enum class Closing {
    Finished,
    BrokenOff, ///< Its run or task ended first.
};

/// Where the parts of a transformer send their events.
class Output
{
public:
    explicit Output(Checker &checker)
        : m_checker(checker)
    {
    }

    Checker &checker() { return m_checker; }
    /// From then on, events correct a run that has ended.
    void setAmending(bool amending) { m_isAmending = amending; }
    /// Stamps the events from then on, in Unix milliseconds. A bare capture has no other times.
    void setTimestamp(Json timestamp) { m_timestamp = std::move(timestamp); }

    void send(EventType type, std::vector<Json::Member> members, Closing closing = Closing::Finished)
    {
        send(Event::make(type, std::move(members)), closing);
    }

    void send(Event &&event, Closing closing = Closing::Finished)
    {
        using enum Checker::Source;
        if (m_timestamp.exists())
            event.json.set("timestamp", m_timestamp);
        if (m_isAmending)
            m_checker.amend(std::move(event));
        else
            m_checker.push(std::move(event.json), closing == Closing::Finished ? Agent : Inference,
                           std::move(event.interrupt));
    }

    /// For a large event that is well formed by its making, and opens or ends nothing.
    void sendUnchecked(EventType type, std::vector<Json::Member> members)
    {
        if (!m_checker.problems().rejection())
            m_checker.amend(Event::make(type, std::move(members)));
    }

    void sendCustom(std::string_view name, const Json &value)
    {
        send(EventType::Custom, {{"name", name}, {"value", value.exists() ? value : nullptr}});
    }

    /// One of our own events. `owner` is the id of the subagent that it comes from.
    template <typename Extension>
    void say(Extension value, const Json &owner = {})
    {
        send(extension::eventOf(std::move(value), owner));
    }

private:
    Checker &m_checker;
    Json m_timestamp;
    bool m_isAmending = false;
};

} // namespace sightglass
