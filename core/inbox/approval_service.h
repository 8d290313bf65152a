#pragma once

#include "core/approvals/loop_guard.h"
#include "core/clients/approval_poller.h"
#include "core/inbox/approval_queue.h"

#include <QSet>

namespace sightglass {

class ThreadApprovals;
class ServerWatch;
class ThreadSession;
class Workspace;

/// Where requests for a decision are queued, decided by a person or a rule, and sent.
class ApprovalService : public QObject
{
    Q_OBJECT

public:
    /// `workspace` must outlive it, and have no open thread yet.
    explicit ApprovalService(Workspace &workspace);
    ~ApprovalService() override;

    Workspace &workspace() const { return m_workspace; }
    const ApprovalQueue &queue() const { return m_queue; }
    /// From now on, servers that keep threads are asked for the pauses of other clients.
    void startWatching(WatchPace pace = {});

    /// Saves the answers, one for each question, and then sends them. The queue reports how that goes.
    Result<> decide(ApprovalId id, const std::vector<Answer> &answers);
    /// For as long as `answerer` exists, no rule decides the thread's pauses and nobody is told of them.
    /// Denials still hold.
    void leaveTo(const QObject *answerer, ThreadKey key);
    void keepDraft(ApprovalId id, Draft draft) { m_queue.keepDraft(id, std::move(draft)); }
    /// The calls that a rule denies, as they were asked.
    std::vector<Denial> denials(ApprovalId id) const;
    /// Those for which decide() would refuse `answers`, until each has been overruled.
    std::vector<Denial> denialsAgainst(ApprovalId id, const std::vector<Answer> &answers) const;
    /// For a person's deliberate act only. It lasts as long as the pause, and the log records it.
    void overrule(ApprovalId id, const Denial &denial) { m_queue.overrule(id, denial); }
    /// The pause's thread, which is first read from its server if it is not stored here; 0 if it is gone.
    ThreadKey threadOf(ApprovalId id);
    /// The thread that a decision was made in, from the store or else from its server; 0 if it is gone.
    ThreadKey threadOf(const Decision &decision);

    const std::vector<ApprovalRule> &rules() const { return m_rules; }
    /// A rule that is new or changed decides the pauses that come from now on.
    void setRules(std::vector<ApprovalRule> rules);
    /// Adds the file's rules that are new, switched off, and gives their number.
    Result<size_t> importRules(const QString &path);
    Result<> exportRules(const QString &path) const;

signals:
    /// A new pause waits for a person.
    void asked(sightglass::ApprovalId id);
    void rulesChanged();
    /// Entries of the log have lost their content.
    void decisionsErased();

private:
    void load();
    void attach(ThreadSession *thread);
    void detach(ThreadSession *thread);
    void eraseDecisions(ThreadKey key);
    void followThreadIndex(ThreadKey key);
    ThreadApprovals &approvalsOf(ThreadKey key);
    ThreadKey addServerThread(const QString &connectionId, const QString &agent, const std::string &title);
    Result<> submit(ApprovalId id, const std::vector<Answer> &answers,
                    const std::vector<std::string> &decidedBy);
    void consider(ApprovalId id);
    bool applyRules(PendingApproval pending);
    void release(ThreadKey key);

    Workspace &m_workspace;
    ApprovalQueue m_queue;
    std::vector<ApprovalRule> m_rules;
    std::map<ThreadKey, std::unique_ptr<ThreadApprovals>> m_threadApprovals;
    QSet<ThreadKey> m_leftToOthers;
    QSet<ThreadKey> m_borrowed; ///< Opened here, and closed again once they are idle.
    std::map<std::string, LoopGuard> m_loopGuards; ///< By the agent's id for the thread.
    std::optional<WatchPace> m_pace;
    std::unique_ptr<ServerWatch> m_watch;
    bool m_isReady = false; ///< What was stored has been read.
};

} // namespace sightglass
