#include "core/reducers/roster.h"

#include <algorithm>
#include <set>

namespace sightglass {
namespace {

/// Each has a screen and a scrollback of its own.
constexpr size_t mostTerminals = 256;

} // namespace

void Roster::apply(const Event &event)
{
    if (event.type != EventType::Custom)
        return;
    if (const auto output = extension::read<extension::TerminalOutput>(event)) {
        write(*output);
    } else if (const auto link = extension::read<extension::LinkChange>(event)) {
        m_link = {link->state, link->reason};
    } else if (const auto presence = extension::read<extension::Presence>(event)) {
        Agent &agent = m_agents[presence->agent];
        agent.condition = presence->condition;
        if (presence->channels.isArray())
            agent.channels = presence->channels;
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

void Roster::write(const extension::TerminalOutput &output)
{
    Agent &agent = m_agents[output.agent];
    if (!agent.terminal) {
        const auto hasTerminal = [](const auto &each) { return each.second.terminal != nullptr; };
        if (size_t(std::ranges::count_if(m_agents, hasTerminal)) == mostTerminals)
            return;
        agent.terminal = std::make_unique<Terminal>();
    }
    if (output.rows)
        agent.terminal->reset(*output.rows, output.columns.value_or(0));
    agent.terminal->write(output.text);
}

} // namespace sightglass
