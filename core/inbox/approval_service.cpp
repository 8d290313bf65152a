#include "core/inbox/approval_service.h"

#include "core/approvals/rule_file.h"
#include "core/clients/checked_answer.h"
#include "core/format_message.h"
#include "core/inbox/attempt.h"
#include "core/inbox/server_watch.h"
#include "core/inbox/tables.h"
#include "core/inbox/thread_approvals.h"
#include "core/journal/clock.h"
#include "core/protocols/registry.h"
#include "core/store/store.h"
#include "core/threads/replay_worker.h"
#include "core/workspace/thread_persistence.h"
#include "core/workspace/workspace.h"

#include <QIODevice>

#include <cmath>

namespace sightglass {

ApprovalService::ApprovalService(Workspace &workspace)
    : m_workspace(workspace)
    , m_queue(workspace.store())
{
    connect(&workspace, &Workspace::threadOpened, this, &ApprovalService::attach);
    connect(&workspace, &Workspace::threadAboutToClose, this, &ApprovalService::detach);
    connect(&workspace, &Workspace::decisionsToBeErased, this, &ApprovalService::eraseDecisions);
    connect(&workspace.threadIndex(), &ThreadIndex::changed, this, &ApprovalService::followThreadIndex);
    connect(&m_queue, &ApprovalQueue::decisionChanged, this, [this](const Decision &decision) {
        if (!decision.person.empty())
            m_loopGuards.erase(decision.threadId);
    });
    load();
}

ApprovalService::~ApprovalService()
{
    for (ThreadSession *thread : m_workspace.threads())
        thread->setLedger(nullptr);
}

void ApprovalService::startWatching(WatchPace pace)
{
    m_pace = pace;
    if (!m_isReady)
        return;
    m_watch = std::make_unique<ServerWatch>(m_workspace, m_queue, pace);
    connect(m_watch.get(), &ServerWatch::found, this, &ApprovalService::consider);
    connect(m_watch.get(), &ServerWatch::outdated, this,
            [this](ThreadKey key, const std::string &threadId, double updatedAt) {
                // A thread that is running hears it all by itself.
                if (m_workspace.threadIndex().record(key).status == ThreadStatus::Running)
                    return;
                approvalsOf(key).catchUp(threadId, updatedAt);
            });
}

Result<> ApprovalService::decide(ApprovalId id, const std::vector<Answer> &answers)
{
    return submit(id, answers, {});
}

void ApprovalService::leaveTo(const QObject *answerer, ThreadKey key)
{
    m_leftToOthers.insert(key);
    connect(answerer, &QObject::destroyed, this, [this, key] { m_leftToOthers.remove(key); });
}

std::vector<Denial> ApprovalService::denials(ApprovalId id) const
{
    const PendingApproval *pending = m_queue.find(id);
    return pending ? denialsOf(pending->questions, pending->ruleContext(currentTime()), m_rules)
                   : std::vector<Denial>();
}

std::vector<Denial> ApprovalService::denialsAgainst(ApprovalId id, const std::vector<Answer> &answers) const
{
    const PendingApproval *pending = m_queue.find(id);
    return pending ? standingDenials(*pending, answers, m_rules) : std::vector<Denial>();
}

ThreadKey ApprovalService::threadOf(ApprovalId id)
{
    if (!m_queue.find(id))
        return 0;
    PendingApproval pending = *m_queue.find(id);
    if (pending.thread == 0) {
        pending.thread = addServerThread(pending.connectionId, QString::fromStdString(pending.scope.agent),
                                         pending.threadTitle);
        m_queue.put(pending);
    }
    if (ThreadApprovals &approvals = approvalsOf(pending.thread); pending.runNumber == 0) {
        approvals.fetch(pending.threadId);
        QMetaObject::invokeMethod(&approvals, &ThreadApprovals::sync, Qt::QueuedConnection);
    }
    return pending.thread;
}

ThreadKey ApprovalService::threadOf(const Decision &decision)
{
    const QString connectionId = QString::fromStdString(decision.connectionId);
    const ThreadIndex &threadIndex = m_workspace.threadIndex();
    if (threadIndex.records().contains(decision.threadKey))
        return decision.threadKey;
    for (const ThreadRecord &record : threadIndex.records()) {
        if (record.connectionId == connectionId && record.remoteId.toStdString() == decision.threadId)
            return record.key;
    }
    const Connection connection = m_workspace.connections().find(connectionId);
    if (connection.id.isEmpty() || !hasCapability(connection, Capability::ServerThreads))
        return 0;
    const QString agent = QString::fromStdString(decision.agent);
    const ThreadKey key = addServerThread(connectionId, agent == connection.name ? connection.agent : agent,
                                          decision.threadTitle);
    approvalsOf(key).fetch(decision.threadId);
    approvalsOf(key).sync();
    return key;
}

void ApprovalService::setRules(std::vector<ApprovalRule> rules)
{
    for (ApprovalRule &rule : rules) {
        if (rule.savedAt == 0 || std::ranges::count(m_rules, rule) == 0)
            rule.savedAt = std::floor(currentTime());
    }
    m_rules = std::move(rules);
    m_workspace.store().write([rules = m_rules](Database &database) { writeRules(database, rules); });
    emit rulesChanged();
}

Result<size_t> ApprovalService::importRules(const QString &path)
{
    const auto imported = readRuleFile(path);
    if (!imported)
        return imported.error();
    std::vector<ApprovalRule> rules = m_rules;
    for (ApprovalRule rule : *imported) {
        const auto isTheSame = [&](ApprovalRule known) {
            known.isEnabled = false;
            known.savedAt = 0;
            return known == rule;
        };
        rule.isEnabled = false;
        if (std::ranges::none_of(rules, isTheSame))
            rules.push_back(rule);
    }
    const size_t added = rules.size() - m_rules.size();
    setRules(std::move(rules));
    return added;
}

Result<> ApprovalService::exportRules(const QString &path) const
{
    return saveFile(path, ruleFileOf(m_rules));
}

// The store answers in order, so this arrives before any thread has been restored or has sent anything.
void ApprovalService::load()
{
    const auto contents = std::make_shared<InboxContents>();
    const auto read = [contents](Database &database) { *contents = readInbox(database); };
    m_workspace.store().read(read, this, [this, contents](const Result<> &) {
        m_rules = std::move(contents->rules);
        m_isReady = true;
        std::vector<ThreadKey> threads;
        for (const PendingApproval &pending : contents->pendingApprovals)
            threads.push_back(pending.thread);
        m_queue.restore(std::move(contents->pendingApprovals), contents->lastDecision);
        // A rule that was stored without its age counts from now.
        if (std::ranges::count(m_rules, 0, &ApprovalRule::savedAt) > 0)
            setRules(m_rules);
        else
            emit rulesChanged();
        for (const ThreadKey key : threads)
            followThreadIndex(key);
        // A crash can fall between a thread's pause and its place in the queue.
        for (const ThreadRecord &record : m_workspace.threadIndex().records().values()) {
            if (record.status == ThreadStatus::NeedsApproval && !m_queue.ofThread(record.key))
                approvalsOf(record.key);
        }
        if (m_pace)
            startWatching(*m_pace);
    });
}

void ApprovalService::attach(ThreadSession *thread)
{
    // Nothing is answered from a recording, or for another app.
    if (!thread->connection() || thread->isTapped())
        return;
    const ThreadApprovals *approvals = (m_threadApprovals[thread->key()] = std::make_unique<ThreadApprovals>(
                                            *thread, m_queue, m_workspace.store(), m_rules))
                                           .get();
    connect(this, &ApprovalService::rulesChanged, approvals, &ThreadApprovals::rulingsChanged);
    // Queued, so that the thread has finished announcing its status before it is given a command.
    connect(approvals, &ThreadApprovals::askedLive, this, &ApprovalService::consider, Qt::QueuedConnection);
    connect(
        approvals, &ThreadApprovals::idled, this, [this, key = thread->key()] { release(key); },
        Qt::QueuedConnection);
}

void ApprovalService::detach(ThreadSession *thread)
{
    m_borrowed.remove(thread->key());
    if (const auto node = m_threadApprovals.extract(thread->key()))
        node.mapped()->abandon();
}

void ApprovalService::eraseDecisions(ThreadKey key)
{
    m_workspace.store().write([key](Database &database) { eraseDecisionContent(database, key); });
    emit decisionsErased();
}

void ApprovalService::followThreadIndex(ThreadKey key)
{
    const PendingApproval *pending = m_queue.ofThread(key);
    if (!pending)
        return;
    const ThreadRecord record = m_workspace.threadIndex().record(key);
    if (record.key == 0) {
        m_queue.remove(pending->id);
    } else if (!record.title.isEmpty() && record.title.toStdString() != pending->threadTitle) {
        PendingApproval renamed = *pending;
        renamed.threadTitle = record.title.toStdString();
        m_queue.put(std::move(renamed));
    }
}

ThreadApprovals &ApprovalService::approvalsOf(ThreadKey key)
{
    if (!m_threadApprovals.contains(key)) {
        m_workspace.openThread(key, Workspace::Opening::Quietly);
        m_borrowed.insert(key);
    }
    return *m_threadApprovals.at(key);
}

ThreadKey ApprovalService::addServerThread(const QString &connectionId, const QString &agent,
                                           const std::string &title)
{
    const ThreadKey key = m_workspace.threadIndex().addThread(connectionId, agent);
    m_workspace.threadIndex().rename(key, QString::fromStdString(title));
    return key;
}

Result<> ApprovalService::submit(ApprovalId id, const std::vector<Answer> &answers,
                                 const std::vector<std::string> &decidedBy)
{
    const PendingApproval *waiting = m_queue.find(id);
    if (!waiting || !waiting->isOpen)
        return Error{formatMessage(QObject::tr("The agent is no longer waiting for this answer."))};
    if (!waiting->isWaiting())
        return Error{formatMessage(QObject::tr("An answer to this request is already on its way."))};
    if (const auto checked = checkAnswers(waiting->questions, answers, currentTime()); !checked)
        return checked.error();
    if (const std::vector<Denial> denied = denialsAgainst(id, answers); !denied.empty())
        return Error{refusalFor(denied.front())};
    if (const Result<> writable = m_queue.checkWritable(); !writable)
        return writable;

    const ThreadKey key = threadOf(id);
    PendingApproval pending = *waiting;
    beginAttempt(pending, answers, m_rules, decidedBy);
    m_queue.put(std::move(pending));
    approvalsOf(key).sync();
    return {};
}

void ApprovalService::consider(ApprovalId id)
{
    if (const PendingApproval *pending = m_queue.find(id);
        pending && pending->isWaiting() && !m_leftToOthers.contains(pending->thread) && !applyRules(*pending))
        emit asked(id);
}

bool ApprovalService::applyRules(PendingApproval pending)
{
    const Rulings rulings = rulingsOn(pending.questions, pending.ruleContext(currentTime()), m_rules);
    if ((rulings.rules.empty() && rulings.note.empty()) || !pending.held.empty())
        return false;
    if (!rulings.note.empty()) {
        pending.ruleNote = rulings.note;
    } else if (pending.hasDoubtfulCall) {
        pending.ruleNote =
            formatMessage(QObject::tr("No rule decides this, because its arguments came incomplete, "
                                      "had a key twice or had to be repaired."));
    } else if (rulings.answers.size() < pending.questions.size()) {
        pending.ruleNote = formatMessage(
            QObject::tr("Rules cover only some of these requests, which are answered together."));
    } else if (const Result<> admitted = m_loopGuards[pending.threadId].admit(pending.questions); !admitted) {
        pending.ruleNote = admitted.error().message;
    } else if (const Result<> sent = submit(pending.id, rulings.answers, rulings.rules); !sent) {
        pending.ruleNote =
            formatMessage(QObject::tr("A rule's answer was not sent. %1"), sent.error().message);
    } else {
        return true;
    }
    m_queue.put(std::move(pending));
    return false;
}

void ApprovalService::release(ThreadKey key)
{
    const PendingApproval *pending = m_queue.ofThread(key);
    if (!m_threadApprovals.contains(key) || (pending && pending->isOpen))
        return;
    ThreadSession *thread = m_workspace.openThread(key);
    if (thread->isBusy())
        return;
    m_loopGuards.erase(thread->summary().threadId);
    if (m_borrowed.remove(key) && !m_workspace.persistenceOf(thread)->isViewed())
        m_workspace.closeThread(thread);
}

} // namespace sightglass
