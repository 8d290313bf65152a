#include "core/reducers/agent_activity.h"

#include "core/events/observed_events.h"
#include "core/json/text.h"

#include <algorithm>

namespace sightglass {

void AgentActivity::apply(const Event &event, const Run &run)
{
    if (extension::is(event, extension::activity))
        apply(event["value"]);
    else if (!run.isObserved)
        followRun(event);
}

void AgentActivity::apply(const Json &work)
{
    change(work["agent"].string(), work["change"].string(), {work["key"].string(), work["eventId"].string()},
           work["reason"].string());
}

bool AgentActivity::isIdle(std::string_view name) const
{
    const Agent *agent = lookUp(m_agents, name);
    return agent && agent->isKnown && agent->open.empty();
}

void AgentActivity::change(const std::string &name, std::string_view how, const OpenDelivery &delivery,
                           std::string_view reason)
{
    Agent &agent = m_agents[name];
    const bool wasActive = !agent.open.empty();
    agent.isKnown = how != extension::work::forget;
    if (how == extension::work::begin
        || (how == extension::work::confirm && !agent.closed.contains(delivery.key)))
        agent.begin(delivery);
    else if (how == extension::work::drop)
        agent.drop(delivery);
    else if (how == extension::work::clear || how == extension::work::forget)
        agent.clear();

    if (wasActive != agent.open.empty())
        return;
    m_changes.push_back({name, !wasActive, int(agent.open.size()), std::string(reason), delivery.eventId});
    if (wasActive)
        std::erase(m_active, name);
    else
        m_active.push_back(name);
}

void AgentActivity::followRun(const Event &event)
{
    const auto reason = [&] { return toLowerAscii(nameOf(event.type)); };
    switch (event.type) {
    case EventType::RunRequested:
    case EventType::RunStarted:
        return change({}, extension::work::begin, {"run"}, reason());
    case EventType::SubagentStarted: {
        const std::string &name = event["name"].string().empty() ? event.owner() : event["name"].string();
        m_subagentNames[event.owner()] = name;
        return change(name, extension::work::begin, {event.owner()}, reason());
    }
    case EventType::SubagentFinished:
    case EventType::SubagentError:
        if (const std::string *name = lookUp(m_subagentNames, event.owner()))
            change(*name, extension::work::drop, {event.owner()}, reason());
        return;
    case EventType::RunFinished:
    case EventType::RunError:
    case EventType::RunAborted:
        while (!m_active.empty())
            change(std::string(m_active.back()), extension::work::clear, {}, reason());
        m_subagentNames.clear();
        return;
    default:
        return;
    }
}

void AgentActivity::Agent::begin(const OpenDelivery &delivery)
{
    if (std::ranges::count(open, delivery.key, &OpenDelivery::key) == 0)
        open.push_back(delivery);
}

void AgentActivity::Agent::drop(const OpenDelivery &delivery)
{
    const bool isNamed = !delivery.key.empty();
    auto found = isNamed ? std::ranges::find(open, delivery.key, &OpenDelivery::key)
                         : std::ranges::find(open, delivery.eventId, &OpenDelivery::eventId);
    if (isNamed)
        closed.insert(delivery.key);
    else if (found == open.end())
        found = open.begin();
    if (found == open.end())
        return;
    closed.insert(found->key);
    open.erase(found);
}

void AgentActivity::Agent::clear()
{
    for (const OpenDelivery &delivery : open)
        closed.insert(delivery.key);
    open.clear();
}

} // namespace sightglass
