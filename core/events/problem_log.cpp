#include "core/events/problem_log.h"

#include "core/events/rules.h"
#include "core/json/text.h"

namespace sightglass {
namespace {

constexpr size_t longestExcerpt = size_t{16} << 10;
/// Past this many kinds, a rule's further faults are counted as one, so that no stream can flood the list.
constexpr int maxKindsPerRule = 20;

} // namespace

std::string_view nameOf(Level level)
{
    switch (level) {
    case Level::Fatal:
        return "fatal";
    case Level::Warn:
        return "warn";
    case Level::Lint:
        return "lint";
    }
    return {};
}

void ProblemLog::enterFrame(std::string_view bytes, const Json &event)
{
    m_frame = bytes;
    ++m_frameCount;
    if (m_observer)
        m_observer->frameEntered(bytes, event);
}

void ProblemLog::leaveFrame()
{
    m_frame.reset();
    if (m_observer)
        m_observer->frameLeft();
}

void ProblemLog::report(const CheckRule &rule, std::string message, std::string_view kind)
{
    if (m_rejection)
        return;
    // A stream that is cut short has an ending of its own.
    if (isStrict() && rule.level == Level::Fatal && &rule != &rules::streamTruncated)
        reject(message);

    std::pair key(&rule, std::string(kind));
    if (!m_positions.contains(key) && ++m_kindCounts[&rule] > maxKindsPerRule)
        key.second.clear();
    const auto [position, isNew] = m_positions.try_emplace(std::move(key), m_problems.size());
    if (m_observer)
        m_observer->problemReported(position->second, rule);
    if (!isNew) {
        ++m_problems[position->second].count;
        return;
    }
    m_problems.push_back({.rule = &rule,
                          .message = std::move(message),
                          .entry = m_entry,
                          .frame = abbreviated(m_frame.value_or(""), longestExcerpt),
                          .frameNumber = m_frame ? m_frameCount : 0});
}

void ProblemLog::reject(std::string reason)
{
    if (!m_rejection)
        m_rejection = std::move(reason);
}

} // namespace sightglass
