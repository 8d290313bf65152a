#pragma once

#include "core/events/extension_events.h"
#include "core/events/problem_log.h"
#include "core/reducers/reconciliation.h"

#include <deque>
#include <functional>

namespace sightglass {

/// The history, exactly as AG-UI defines it, since it is sent back to the agent.
class Messages
{
public:
    /// The result is empty unless the event carries whole messages.
    Reconciliation apply(const Event &event, ProblemLog &problems);

    const MessageList &list() const { return m_list; }
    /// The calls that this run has started or listed, in order.
    const std::vector<std::string> &callsOfRun() const { return m_callsOfRun; }
    Json toJson() const;

    /// Packing takes time, so the messages that were finished last are left as they are.
    bool isDueForPacking() const { return m_finishedSize > mostUnpackedBytes; }
    /// Between events only, since it ends the life of all that was read from those messages.
    void packOldest(const std::function<std::vector<PagedText>(const Json &)> &shownTextsOf);

private:
    static constexpr size_t mostUnpackedBytes = size_t{1} << 20;

    struct Finished {
        std::string key;
        size_t size = 0;
    };

    void noteFinished(const MessageList::Held &held, const Json &text);
    void startMessage(const Event &event, ProblemLog &problems);
    void continueMessage(const Event &event, ProblemLog &problems);
    void startCall(const Event &event, ProblemLog &problems);
    bool reusesId(const Event &start, const MessageList::Held &holder, bool isFirstInRun) const;
    MessageList::Held &parentFor(const Event &event, ProblemLog &problems);
    void continueCall(const Event &event, ProblemLog &problems);
    void addResult(const Event &event, ProblemLog &problems);
    void storeEncryptedValue(const Event &event, ProblemLog &problems);
    Reconciliation rewrite(const Event &event);
    Reconciliation revise(extension::CallRevised revised);
    Reconciliation retract(const Event &event);
    Reconciliation takeRequest(const Event &event);
    Reconciliation takeSnapshot(const Event &event, ProblemLog &problems);
    void compareWithStreamed(const Json &before, const Json &after, ProblemLog &problems) const;
    Json *editCall(std::string_view callId);
    void beginRun();

    MessageList m_list;
    std::vector<std::string> m_callsOfRun;
    StringSet m_streamedCalls; ///< In this run.
    StringSet m_reusedCalls; ///< Those of them whose ids earlier calls have too.
    size_t m_snapshotCount = 0;
    std::deque<Finished> m_finished; ///< Oldest first.
    size_t m_finishedSize = 0;
};

/// Top-level keys of the event's metadata overwrite those of the message or call.
void mergeMetadata(Json &target, const Event &event);

} // namespace sightglass
