#include "core/reducers/roster.h"

#include "core/events/observed_events.h"

#include <algorithm>
#include <array>
#include <set>

namespace sightglass {
namespace {

/// Each has a screen and a scrollback of its own.
constexpr size_t mostTerminals = 256;

LinkStatus::State stateNamed(std::string_view name)
{
    constexpr auto names = std::to_array<std::string_view>({"", "connecting", "live", "lost", "closed"});
    const auto *found = std::ranges::find(names, name);
    return found == names.end() ? LinkStatus::State::None : LinkStatus::State(found - names.begin());
}

} // namespace

void Roster::apply(const Event &event)
{
    if (event.type != EventType::Custom)
        return;
    const Json &value = event["value"];
    if (extension::is(event, extension::link)) {
        m_link = {stateNamed(value["state"].string()), value["reason"].string()};
    } else if (extension::is(event, extension::presence)) {
        Agent &agent = m_agents[value["agent"].string()];
        agent.condition = value["condition"].string();
        if (value["channels"].isArray())
            agent.channels = value["channels"];
    } else if (extension::is(event, extension::terminal)) {
        write(value);
    }
}

std::vector<KnownAgent> Roster::agents() const
{
    std::vector<KnownAgent> agents;
    agents.reserve(m_agents.size());
    for (const auto &[name, agent] : m_agents)
        agents.push_back({name, agent.condition, agent.terminal ? agent.terminal->screen() : nullptr});
    return agents;
}

std::vector<std::string> Roster::recipients() const
{
    std::vector<std::string> recipients;
    std::set<std::string> channels;
    for (const auto &[name, agent] : m_agents) {
        if (name.empty() || !agent.condition.empty())
            continue;
        recipients.push_back(name);
        for (const Json &channel : agent.channels.items())
            channels.insert('#' + channel.string());
    }
    recipients.insert(recipients.end(), channels.begin(), channels.end());
    return recipients;
}

void Roster::write(const Json &output)
{
    Agent &agent = m_agents[output["agent"].string()];
    if (!agent.terminal) {
        const auto hasTerminal = [](const auto &each) { return each.second.terminal != nullptr; };
        if (size_t(std::ranges::count_if(m_agents, hasTerminal)) == mostTerminals)
            return;
        agent.terminal = std::make_unique<Terminal>();
    }
    if (const auto rows = output["rows"].toInteger())
        agent.terminal->reset(*rows, output["columns"].toInteger().value_or(0));
    agent.terminal->write(output["text"].string());
}

} // namespace sightglass
