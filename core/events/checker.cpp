#include "core/events/checker.h"

#include "core/json/text.h"

#include <utility>

namespace sightglass {

Checker::Checker(ProblemLog &problems, EventSink deliver)
    : m_problems(problems)
    , m_deliver(std::move(deliver))
    , m_verifier(problems, [this](Event &&event) { pass(std::move(event)); })
    , m_chunks(problems, m_verifier.items(), [this](Event &&event) { m_verifier.verify(std::move(event)); })
    , m_obviousValue(
          [this](EventType type, std::string_view member) { return m_verifier.obviousValue(type, member); })
{
}

void Checker::beginResponse(Event request)
{
    m_verifier.beginResponse(request);
    m_deliver(std::move(request));
}

void Checker::push(Json frame, Source source, Json interrupt)
{
    if (m_rejected)
        return;
    const std::string &name = frame["type"].string();
    if (name.empty())
        return report(rules::frameInvalid,
                      "A frame is not an object with a \"type\": " + abbreviated(frame.serialize(), 120));
    std::optional<EventType> type = eventTypeNamed(name);
    if (!type)
        type = m_thinking.translate(frame, m_problems);
    if (!type)
        return m_problems.report(rules::unknownEvent, "AG-UI has no event of type " + inQuotes(name) + ".",
                                 name);

    Event event{.type = *type,
                .json = std::move(frame),
                .repaired = source == Source::Inference,
                .interrupt = std::move(interrupt)};
    if (enforceSchema(event, m_problems, m_obviousValue))
        m_chunks.push(std::move(event));
    announceRejection();
}

void Checker::endResponse(const ResponseEnd &end)
{
    const RunVerifier::Phase phase = m_verifier.phase();
    m_verifier.endResponse();
    m_chunks.clear();
    announceRejection();
    m_problems.clearRejection();
    if (std::exchange(m_rejected, false))
        return;

    const bool isTruncation = end.how == ending::truncated;
    if (hasEnded() && !(isTruncation && end.cutInFrame))
        return;
    if (isTruncation)
        m_problems.report(rules::streamTruncated, end.message);
    if (phase == RunVerifier::Phase::Failed)
        return;
    m_deliver(Event::make(EventType::RunAborted, {{"how", end.how},
                                                  {"message", end.message},
                                                  {"code", end.code},
                                                  {"details", end.details},
                                                  {"canReload", end.canReload ? Json(true) : Json()}}));
}

void Checker::report(const CheckRule &rule, std::string message)
{
    m_problems.report(rule, std::move(message));
    announceRejection();
}

void Checker::pass(Event &&event)
{
    if (!m_problems.rejection())
        m_deliver(std::move(event));
}

void Checker::announceRejection()
{
    if (m_problems.rejection() && !std::exchange(m_rejected, true))
        m_deliver(Event::make(EventType::RunAborted,
                              {{"how", ending::rejected}, {"message", *m_problems.rejection()}}));
}

} // namespace sightglass
