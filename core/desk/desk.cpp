#include "core/desk/desk.h"

#include "core/approvals/rule_file.h"
#include "core/clients/checked_answer.h"
#include "core/desk/attempt.h"
#include "core/desk/courier.h"
#include "core/desk/server_watch.h"
#include "core/desk/tables.h"
#include "core/net/http_stream.h"
#include "core/store/store.h"
#include "core/worded.h"
#include "core/workspace/replay_worker.h"
#include "core/workspace/thread_keeper.h"
#include "core/workspace/workspace.h"

#include <QIODevice>

#include <cmath>

namespace sightglass {

Desk::Desk(Workspace &workspace)
    : m_workspace(workspace)
    , m_queue(workspace.store())
{
    connect(&workspace, &Workspace::threadOpened, this, &Desk::attach);
    connect(&workspace, &Workspace::threadAboutToClose, this, &Desk::detach);
    connect(&workspace, &Workspace::decisionsToBeErased, this, &Desk::eraseDecisions);
    connect(&workspace.catalog(), &Catalog::changed, this, &Desk::followCatalog);
    connect(&m_queue, &PauseQueue::decisionChanged, this, [this](const Decision &decision) {
        if (!decision.person.empty())
            m_rulingsInARow.erase(decision.threadId);
    });
    load();
}

Desk::~Desk()
{
    for (Thread *thread : m_workspace.threads())
        thread->setLedger(nullptr);
}

void Desk::startWatching(WatchPace pace)
{
    m_pace = pace;
    if (!m_isReady)
        return;
    m_watch = std::make_unique<ServerWatch>(m_workspace, m_queue, pace);
    connect(m_watch.get(), &ServerWatch::found, this, &Desk::consider);
    connect(m_watch.get(), &ServerWatch::outdated, this,
            [this](ThreadKey key, const std::string &threadId, double updatedAt) {
                // A thread that is running hears it all by itself.
                if (m_workspace.catalog().record(key).status == ThreadStatus::Running)
                    return;
                courierFor(key).catchUp(threadId, updatedAt);
            });
}

Result<> Desk::decide(PauseId id, const std::vector<Answer> &answers)
{
    return submit(id, answers, {});
}

std::vector<Denial> Desk::denials(PauseId id) const
{
    const Pause *pause = m_queue.find(id);
    return pause ? denialsOf(pause->questions, pause->ruleContext(currentTime()), m_rules)
                 : std::vector<Denial>();
}

std::vector<Denial> Desk::denialsAgainst(PauseId id, const std::vector<Answer> &answers) const
{
    const Pause *pause = m_queue.find(id);
    return pause ? standingDenials(*pause, answers, m_rules) : std::vector<Denial>();
}

ThreadKey Desk::threadOf(PauseId id)
{
    if (!m_queue.find(id))
        return 0;
    Pause pause = *m_queue.find(id);
    if (pause.thread == 0) {
        pause.thread =
            addServerThread(pause.connectionId, QString::fromStdString(pause.scope.agent), pause.threadTitle);
        m_queue.put(pause);
    }
    if (Courier &courier = courierFor(pause.thread); pause.runNumber == 0) {
        courier.fetch(pause.threadId);
        QMetaObject::invokeMethod(&courier, &Courier::sync, Qt::QueuedConnection);
    }
    return pause.thread;
}

ThreadKey Desk::threadOf(const Decision &decision)
{
    const QString connectionId = QString::fromStdString(decision.connectionId);
    const Catalog &catalog = m_workspace.catalog();
    if (catalog.records().contains(decision.threadKey))
        return decision.threadKey;
    for (const ThreadRecord &record : catalog.records()) {
        if (record.connectionId == connectionId && record.remoteId.toStdString() == decision.threadId)
            return record.key;
    }
    const Connection connection = m_workspace.connections().find(connectionId);
    const ProtocolInfo *protocol = protocolInfo(connection.protocol);
    if (connection.id.isEmpty() || !protocol || !protocol->hasThreads)
        return 0;
    const QString agent = QString::fromStdString(decision.agent);
    const ThreadKey key = addServerThread(connectionId, agent == connection.name ? connection.agent : agent,
                                          decision.threadTitle);
    courierFor(key).fetch(decision.threadId);
    courierFor(key).sync();
    return key;
}

void Desk::setRules(std::vector<ApprovalRule> rules)
{
    for (ApprovalRule &rule : rules) {
        if (rule.savedAt == 0 || std::ranges::count(m_rules, rule) == 0)
            rule.savedAt = std::floor(currentTime());
    }
    m_rules = std::move(rules);
    m_workspace.store().write([rules = m_rules](Database &database) { writeRules(database, rules); });
    emit rulesChanged();
}

Result<size_t> Desk::importRules(const QString &path)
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

Result<> Desk::exportRules(const QString &path) const
{
    return saveFile(path,
                    [this](QIODevice &file) { file.write(QByteArray::fromStdString(ruleFileOf(m_rules))); });
}

// The store answers in order, so this arrives before any thread has been restored or has sent anything.
void Desk::load()
{
    const auto contents = std::make_shared<DeskContents>();
    const auto read = [contents](Database &database) { *contents = readDesk(database); };
    m_workspace.store().read(read, this, [this, contents](const Result<> &) {
        m_rules = std::move(contents->rules);
        m_isReady = true;
        std::vector<ThreadKey> threads;
        for (const Pause &pause : contents->pauses)
            threads.push_back(pause.thread);
        m_queue.restore(std::move(contents->pauses), contents->lastDecision);
        // A rule that was stored without its age counts from now.
        if (std::ranges::count(m_rules, 0, &ApprovalRule::savedAt) > 0)
            setRules(m_rules);
        else
            emit rulesChanged();
        for (const ThreadKey key : threads)
            followCatalog(key);
        // A crash can fall between a thread's pause and its place in the queue.
        for (const ThreadRecord &record : m_workspace.catalog().records().values()) {
            if (record.status == ThreadStatus::NeedsApproval && !m_queue.ofThread(record.key))
                courierFor(record.key);
        }
        if (m_pace)
            startWatching(*m_pace);
    });
}

void Desk::attach(Thread *thread)
{
    // Nothing is answered from a recording, or for another app.
    if (!thread->connection() || thread->isTapped())
        return;
    const Courier *courier = (m_couriers[thread->key()] =
                                  std::make_unique<Courier>(*thread, m_queue, m_workspace.store(), m_rules))
                                 .get();
    connect(this, &Desk::rulesChanged, courier, &Courier::rulingsChanged);
    // Queued, so that the thread has finished announcing its status before it is given a command.
    connect(courier, &Courier::pausedLive, this, &Desk::consider, Qt::QueuedConnection);
    connect(
        courier, &Courier::idled, this, [this, key = thread->key()] { release(key); }, Qt::QueuedConnection);
}

void Desk::detach(Thread *thread)
{
    m_borrowed.remove(thread->key());
    if (const auto node = m_couriers.extract(thread->key()))
        node.mapped()->abandon();
}

void Desk::eraseDecisions(ThreadKey key)
{
    m_workspace.store().write([key](Database &database) { eraseDecisionContent(database, key); });
    emit decisionsErased();
}

void Desk::followCatalog(ThreadKey key)
{
    const Pause *pause = m_queue.ofThread(key);
    if (!pause)
        return;
    const ThreadRecord record = m_workspace.catalog().record(key);
    if (record.key == 0) {
        m_queue.remove(pause->id);
    } else if (!record.title.isEmpty() && record.title.toStdString() != pause->threadTitle) {
        Pause renamed = *pause;
        renamed.threadTitle = record.title.toStdString();
        m_queue.put(std::move(renamed));
    }
}

Courier &Desk::courierFor(ThreadKey key)
{
    if (!m_couriers.contains(key)) {
        m_workspace.openThread(key, Workspace::Opening::Quietly);
        m_borrowed.insert(key);
    }
    return *m_couriers.at(key);
}

ThreadKey Desk::addServerThread(const QString &connectionId, const QString &agent, const std::string &title)
{
    const bool isUsual = agent == m_workspace.connections().find(connectionId).agent;
    const ThreadKey key = m_workspace.catalog().addThread(connectionId, isUsual ? QString() : agent);
    m_workspace.catalog().rename(key, QString::fromStdString(title));
    return key;
}

Result<> Desk::submit(PauseId id, const std::vector<Answer> &answers,
                      const std::vector<std::string> &decidedBy)
{
    const Pause *waiting = m_queue.find(id);
    if (!waiting || !waiting->isOpen)
        return Error{worded(QObject::tr("The agent is no longer waiting for this answer."))};
    if (!waiting->isWaiting())
        return Error{worded(QObject::tr("An answer to this request is already on its way."))};
    if (const auto checked = checkAnswers(waiting->questions, answers, currentTime()); !checked)
        return checked.error();
    if (const std::vector<Denial> denied = denialsAgainst(id, answers); !denied.empty())
        return Error{refusalFor(denied.front())};
    if (const Result<> writable = m_queue.checkWritable(); !writable)
        return writable;

    const ThreadKey key = threadOf(id);
    Pause pause = *waiting;
    beginAttempt(pause, answers, m_rules, decidedBy);
    m_queue.put(std::move(pause));
    courierFor(key).sync();
    return {};
}

void Desk::consider(PauseId id)
{
    if (const Pause *pause = m_queue.find(id); pause && pause->isWaiting() && !applyRules(*pause))
        emit asked(id);
}

bool Desk::applyRules(Pause pause)
{
    const Rulings rulings = rulingsOn(pause.questions, pause.ruleContext(currentTime()), m_rules);
    if ((rulings.rules.empty() && rulings.note.empty()) || !pause.held.empty())
        return false;
    if (!rulings.note.empty()) {
        pause.ruleNote = rulings.note;
    } else if (pause.hasDoubtfulCall) {
        pause.ruleNote = worded(QObject::tr("No rule decides this, because its arguments came incomplete, "
                                            "had a key twice or had to be repaired."));
    } else if (rulings.answers.size() < pause.questions.size()) {
        pause.ruleNote =
            worded(QObject::tr("Rules cover only some of these requests, which are answered together."));
    } else if (++m_rulingsInARow[pause.threadId] > mostRulingsInARow) {
        pause.ruleNote = worded(QObject::tr("Rules have answered this thread %1 times in a row. It may be in "
                                            "a loop, so this one is yours."),
                                mostRulingsInARow);
    } else if (const Result<> sent = submit(pause.id, rulings.answers, rulings.rules); !sent) {
        pause.ruleNote = worded(QObject::tr("A rule's answer was not sent. %1"), sent.error().message);
    } else {
        return true;
    }
    m_queue.put(std::move(pause));
    return false;
}

void Desk::release(ThreadKey key)
{
    const Pause *pause = m_queue.ofThread(key);
    if (!m_couriers.contains(key) || (pause && pause->isOpen))
        return;
    Thread *thread = m_workspace.openThread(key);
    if (thread->isBusy())
        return;
    m_rulingsInARow.erase(thread->summary().threadId);
    if (m_borrowed.remove(key) && !m_workspace.keeperOf(thread)->isViewed())
        m_workspace.closeThread(thread);
}

} // namespace sightglass
