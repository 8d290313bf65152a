#pragma once

#include "core/events/chunk_expander.h"
#include "core/events/legacy.h"
#include "core/events/run_verifier.h"
#include "core/events/schema_repair.h"

namespace sightglass {

/// Why a response ended, for the case that its run had not.
struct ResponseEnd {
    std::string_view how = ending::truncated;
    std::string message;
    std::string code;
    std::string details;
    /// The response broke off inside a frame, which may have been another run's or a failure.
    bool cutInFrame = false;
    bool canReload = false; ///< The server may have saved more of the run than was heard.
};

/// Stands between a transformer and the reducers. Whatever comes in, a valid AG-UI stream goes out,
/// and each fault on the way is named in the log.
///
/// There is one path for both modes: every stage always repairs, and in strict mode nothing more is
/// let out once a fatal rule has been reported.
class Checker
{
public:
    Checker(ProblemLog &problems, EventSink deliver);
    Checker(const Checker &) = delete;
    Checker &operator=(const Checker &) = delete;

    /// `request` is a RunRequested.
    void beginResponse(Event request);
    enum class Source {
        Agent,
        Inference, ///< A transformer ends something that the agent left open.
    };
    /// Takes any JSON. See Event::interrupt.
    void push(Json frame, Source source = Source::Agent, Json interrupt = {});
    void endResponse(const ResponseEnd &end);

    /// Delivers a well-formed event about the last run, whether or not that has ended.
    void amend(Event event) { m_deliver(std::move(event)); }
    /// For a fault that the caller found, and that may end the reading in strict mode.
    void report(const CheckRule &rule, std::string message);

    bool hasStarted() const { return m_verifier.phase() != RunVerifier::Phase::NotStarted; }
    bool hasEnded() const { return hasStarted() && m_verifier.phase() != RunVerifier::Phase::Active; }
    ProblemLog &problems() { return m_problems; }

private:
    void pass(Event &&event);
    void announceRejection();

    ProblemLog &m_problems;
    EventSink m_deliver;
    ThinkingTranslator m_thinking;
    RunVerifier m_verifier;
    ChunkExpander m_chunks;
    ObviousValue m_obviousValue;
    bool m_rejected = false;
};

} // namespace sightglass
