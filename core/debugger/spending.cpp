#include "core/debugger/spending.h"

#include <algorithm>
#include <ranges>

namespace sightglass {
namespace {

Spending priced(const std::string &model, const Usage &usage, const Prices &prices)
{
    Spending spending{usage};
    if (!usage.cost.empty())
        return spending;
    if (const std::optional<double> cost = prices.costOf(model, usage)) {
        spending.usage.cost[prices.currency] = *cost;
        spending.isEstimate = true;
    }
    spending.lacksCost = !spending.isEstimate;
    return spending;
}

Spending withReportedCost(Spending spending, const Cost &cost)
{
    spending.usage.cost = cost;
    spending.isEstimate = spending.lacksCost = false;
    return spending;
}

auto callsBetween(const Timeline &timeline, Position first, Position last)
{
    const auto &calls = timeline.modelCalls();
    return std::ranges::subrange(std::ranges::lower_bound(calls, first, {}, &ModelCallRecord::first),
                                 std::ranges::upper_bound(calls, last, {}, &ModelCallRecord::first));
}

bool liesWithin(const Timeline &timeline, uint32_t inner, uint32_t outer)
{
    while (inner != Span::noParent && inner > outer)
        inner = timeline.spans()[inner].parent;
    return inner == outer;
}

} // namespace

Spending &Spending::operator+=(const Spending &other)
{
    usage += other.usage;
    isEstimate |= other.isEstimate;
    lacksTokens |= other.lacksTokens;
    lacksCost |= other.lacksCost;
    return *this;
}

Spending spendingOf(const ModelCallRecord &call, const Prices &prices)
{
    // Without any sign of a model, its text may be the program's own.
    if (*call.usage == Usage() && call.model.empty() && call.input == 0)
        return {};
    Spending spending = priced(call.model, *call.usage, prices);
    spending.lacksTokens = !call.usage->hasTokens();
    return spending;
}

Spending spendingOf(const Timeline &timeline, const Run &run, const Prices &prices)
{
    Spending ofCalls;
    for (const ModelCallRecord &call : callsBetween(timeline, timeline.firstOf(run), timeline.lastOf(run)))
        ofCalls += spendingOf(call, prices);
    // A figure of the run's own covers every call.
    Spending spending;
    if (ofCalls.usage.countsToJson() == run.usage.countsToJson()) {
        spending = ofCalls;
    } else {
        for (const auto &[model, usage] : run.models)
            spending += priced(model, usage, prices);
    }
    return run.usage.cost == totalOf(run.models).cost ? spending : withReportedCost(spending, run.usage.cost);
}

Spending spendingOf(const Timeline &timeline, const Span &span, const Prices &prices)
{
    Spending spending;
    if (span.kind == Span::Kind::Run)
        return spendingOf(timeline, *timeline.runAt(span.first), prices);
    if (span.kind == Span::Kind::Step || span.kind == Span::Kind::Subagent) {
        for (const ModelCallRecord &call :
             callsBetween(timeline, span.first, span.isOpen ? timeline.end() : span.last)) {
            if (liesWithin(timeline, call.span, span.index))
                spending += spendingOf(call, prices);
        }
    } else if (const auto earlier = callsBetween(timeline, 0, span.first); !earlier.empty()) {
        const ModelCallRecord &call = earlier.back();
        if (timeline.spans()[call.span].kind == Span::Kind::Run && !call.parts.empty()
            && call.parts.front() == span.first)
            spending = spendingOf(call, prices);
    }
    return spending;
}

Spending spendingOfThread(const Timeline &timeline, const Cost &reported, const Prices &prices)
{
    Spending spending;
    Cost ofRuns;
    for (const Run &run : timeline.runs()) {
        spending += spendingOf(timeline, run, prices);
        for (const auto &[currency, amount] : run.usage.cost)
            ofRuns[currency] += amount;
    }
    // The agent's own sum may cover runs that have none.
    constexpr double noise = 1e-9;
    const bool saysMore = std::ranges::any_of(
        reported, [&](const auto &each) { return each.second > ofRuns[each.first] + noise; });
    return saysMore ? withReportedCost(spending, reported) : spending;
}

} // namespace sightglass
