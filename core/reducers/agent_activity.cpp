#include "core/reducers/agent_activity.h"

#include "core/json/text.h"

#include <algorithm>

namespace sightglass {

using extension::Work;

void AgentActivity::apply(const Event &event, const Run &run)
{
    if (const auto work = extension::read<extension::Activity>(event))
        apply(*work);
    else if (!run.isObserved)
        followRun(event);
}

bool AgentActivity::isIdle(std::string_view name) const
{
    const Agent *agent = lookUp(m_agents, name);
    return agent && agent->isKnown && agent->open.empty();
}

void AgentActivity::apply(const extension::Activity &work)
{
    const auto &[name, how, key, eventId, reason] = work;
    const OpenDelivery delivery{key, eventId};
    Agent &agent = m_agents[name];
    const bool wasActive = !agent.open.empty();
    agent.isKnown = how != Work::Forget;
    if (how == Work::Begin || (how == Work::Confirm && !agent.closed.contains(key)))
        agent.begin(delivery);
    else if (how == Work::Drop)
        agent.drop(delivery);
    else if (how == Work::Clear || how == Work::Forget)
        agent.clear();

    if (wasActive != agent.open.empty())
        return;
    m_changes.push_back({name, !wasActive, int(agent.open.size()), reason, eventId});
    if (wasActive)
        m_active.erase(agent.placeAmongActive);
    else
        agent.placeAmongActive = m_active.insert(m_active.end(), name);
}

void AgentActivity::followRun(const Event &event)
{
    const auto change = [&](const std::string &agent, Work how, const std::string &key) {
        apply({.agent = agent, .change = how, .key = key, .reason = toLowerAscii(nameOf(event.type))});
    };
    switch (event.type) {
    case EventType::RunRequested:
    case EventType::RunStarted:
        return change({}, Work::Begin, "run");
    case EventType::SubagentStarted: {
        const std::string &name = event["name"].string().empty() ? event.owner() : event["name"].string();
        m_subagentNames[event.owner()] = name;
        return change(name, Work::Begin, event.owner());
    }
    case EventType::SubagentFinished:
    case EventType::SubagentError:
        if (const std::string *name = lookUp(m_subagentNames, event.owner()))
            change(*name, Work::Drop, event.owner());
        return;
    case EventType::RunFinished:
    case EventType::RunError:
    case EventType::RunAborted:
        while (!m_active.empty())
            change(m_active.back(), Work::Clear, {});
        m_subagentNames.clear();
        return;
    default:
        return;
    }
}

void AgentActivity::Agent::begin(const OpenDelivery &delivery)
{
    if (!openByKey.contains(delivery.key))
        openByKey[delivery.key] = open.insert(open.end(), delivery);
}

void AgentActivity::Agent::drop(const OpenDelivery &delivery)
{
    std::string key = delivery.key;
    if (key.empty()) {
        if (open.empty())
            return;
        const auto found = std::ranges::find(open, delivery.eventId, &OpenDelivery::eventId);
        key = found == open.end() ? open.front().key : found->key;
    }
    if (const auto node = openByKey.extract(key))
        open.erase(node.mapped());
    closed.insert(std::move(key));
}

void AgentActivity::Agent::clear()
{
    for (const OpenDelivery &delivery : open)
        closed.insert(delivery.key);
    open.clear();
    openByKey.clear();
}

} // namespace sightglass
