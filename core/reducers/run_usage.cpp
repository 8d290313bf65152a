#include "core/reducers/run_usage.h"

#include "core/events/session_events.h"

#include <utility>

namespace sightglass {

void RunUsage::beginRun()
{
    m_calls.take();
    m_ofEnding.clear();
    m_repeatsCalls = false;
    m_costOfRun.clear();
}

void RunUsage::apply(const Event &event, Run &run)
{
    if (extension::is<extension::ContextUse>(event)) {
        takeCostSoFar(event, run);
        update(run);
    } else if ((event.type == EventType::RunFinished || event.type == EventType::RunError)
               && event["usage"].size() > 0) {
        m_ofEnding.clear();
        for (const Json &entry : event["usage"].items())
            m_ofEnding[entry["model"].string()] += Usage::of(entry);
        update(run);
    }
}

void RunUsage::count(const extension::ModelCall &call, Run &run)
{
    const UsageTally::Report report = m_calls.note(call);
    m_repeatsCalls |= report == UsageTally::Report::OfEarlierRun;
    if (report != UsageTally::Report::Unchanged)
        update(run);
}

void RunUsage::takeCostSoFar(const Event &event, const Run &run)
{
    for (const auto &[currency, sum] : Usage::of(event["value"]).cost) {
        // An agent that knows no price says zero.
        if (sum == 0)
            continue;
        // The first sum may cover earlier runs, and an agent that was started again counts from zero.
        const double before = std::exchange(m_lastSum[currency], sum);
        const double added = sum >= before ? sum - before : sum;
        m_costOfThread[currency] += added;
        if (before > 0 || run.number == 1)
            m_costOfRun[currency] += added;
    }
}

// The ending is the agent's last word, and covers calls that it did not report. Where the calls come to the
// same, they say more.
void RunUsage::update(Run &run) const
{
    const Usage ofCalls = totalOf(m_calls.byModel());
    const bool trustsEnding =
        !m_ofEnding.empty() && !m_repeatsCalls
        && (!ofCalls.totalTokens || totalOf(m_ofEnding).totalTokens != ofCalls.totalTokens);
    run.models = trustsEnding ? m_ofEnding : m_calls.byModel();
    run.usage = totalOf(run.models);
    run.usage.cost = m_costOfRun.empty() ? ofCalls.cost : m_costOfRun;
}

} // namespace sightglass
