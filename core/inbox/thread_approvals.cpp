#include "core/inbox/thread_approvals.h"

#include "core/format_message.h"
#include "core/inbox/approval_queue.h"
#include "core/inbox/attempt.h"
#include "core/journal/clock.h"
#include "core/threads/thread_session.h"

#include <QScopedValueRollback>

namespace sightglass {
namespace {

bool areSame(const std::vector<Answer> &some, const std::vector<Answer> &others)
{
    return std::ranges::is_permutation(some, others, [](const Answer &one, const Answer &other) {
        return one.questionId == other.questionId && one.kind == other.kind && one.text == other.text;
    });
}

RowId rowAsking(const std::string &questionId, const std::vector<Row> &rows)
{
    const auto found = std::find_if(rows.rbegin(), rows.rend(), [&](const Row &row) {
        return row.as<ApprovalRow>() && row.as<ApprovalRow>()->question.id == questionId;
    });
    return found == rows.rend() ? 0 : found->id;
}

} // namespace

void setOrigin(PendingApproval &pending, const Connection &connection)
{
    pending.connectionId = connection.id;
    pending.agentName = connection.name;
    // The scripted agent has another port in each run.
    pending.scope = {connection.isScripted ? "demo" : addressOf(connection), connection.agent.toStdString()};
}

ThreadApprovals::ThreadApprovals(ThreadSession &thread, ApprovalQueue &queue, Store &store,
                                 const std::vector<ApprovalRule> &rules)
    : m_thread(thread)
    , m_queue(queue)
    , m_rules(rules)
    , m_marks(thread, queue, store)
    , m_delivery(thread, queue)
{
    thread.setLedger(this);
    connect(&thread, &ThreadSession::statusChanged, this, &ThreadApprovals::sync);
    connect(&thread, &ThreadSession::entryMade, this, &ThreadApprovals::take);
    connect(&m_marks, &RuleMarkIndex::changed, this, &ThreadApprovals::rulingsChanged);
}

void ThreadApprovals::fetch(const std::string &threadId)
{
    m_threadToFetch = threadId;
}

void ThreadApprovals::catchUp(const std::string &threadId, double updatedAt)
{
    m_caughtUpTo = updatedAt;
    fetch(threadId);
    sync();
}

void ThreadApprovals::sync()
{
    const ThreadStatus status = m_thread.status();
    m_isLive = m_isLive || status == ThreadStatus::Running;
    m_isOwnWork = m_isOwnWork && status != ThreadStatus::Loading;
    if (m_isSyncing || status == ThreadStatus::Loading || !advance())
        return;
    if (m_thread.summary().awaitsReply()) {
        if (pending() && std::exchange(m_announcedWithinRun, pending()->id) != pending()->id)
            emit askedLive(pending()->id);
        return;
    }
    if (m_thread.isBusy())
        return;
    const bool isFresh = std::exchange(m_isLive, false) && !m_thread.summary().run.brokeOff();
    m_caughtUpTo.reset();
    m_isOwnWork = false;
    if (!pending() || !pending()->isOpen)
        emit idled();
    else if (isFresh && pending()->delivery() == DeliveryStage::None)
        emit askedLive(pending()->id);
}

bool ThreadApprovals::advance()
{
    // The commands given here make the thread announce its status again.
    const QScopedValueRollback guard(m_isSyncing, true);
    m_delivery.follow();
    if (!m_threadToFetch.empty() && !m_thread.isBusy()) {
        const Result<> asked =
            m_thread.loadFromServer(QString::fromStdString(std::exchange(m_threadToFetch, {})));
        if (!asked && pending() && pending()->delivery() == DeliveryStage::Saved)
            m_delivery.refuse(asked.error().message);
        return false;
    }
    m_delivery.handOver();
    if (pending() && isUnderWay(pending()->delivery()))
        return false;
    // While a run is going, only its own open question stays listed.
    const Summary &summary = m_thread.summary();
    if (summary.isRunning() && pending()
        && (pending()->delivery() == DeliveryStage::Done || !pending()->isWithinRun()
            || !pending()->asks(summary.questions)))
        retire();
    if (!m_thread.canBeAnswered())
        return false;
    reconcile();
    return true;
}

void ThreadApprovals::abandon()
{
    m_thread.setLedger(nullptr);
    m_delivery.abandon();
    if (pending() && pending()->isWithinRun())
        retire();
}

Result<> ThreadApprovals::admit(const std::vector<Answer> &answers)
{
    if (const Result<> writable = m_queue.checkWritable(); !writable)
        return writable;
    if (!pending())
        list();
    if (!pending() || m_delivery.isUnderWay())
        return Error{formatMessage(QObject::tr("An answer to this request is already on its way."))};
    if (const std::vector<Denial> denied = denialsAgainst(answers); !denied.empty())
        return Error{refusalFor(denied.front())};
    m_admitted = answers;
    m_delivery.expect(answers);
    return {};
}

void ThreadApprovals::record(std::function<void(bool isSaved)> done)
{
    if (pending()->delivery() == DeliveryStage::Saved && !areSame(pending()->answers, m_admitted))
        m_delivery.refuse(formatMessage(QObject::tr("Another answer took its place.")));
    PendingApproval next = *pending();
    if (next.delivery() != DeliveryStage::Saved)
        beginAttempt(next, m_admitted, m_rules);
    for (Decision &decision : next.decisions)
        decision.row = rowAsking(decision.requestId, m_thread.rows());
    // To answer another client's request does not make the rest of its work ours.
    m_isOwnWork = next.isOwnRun;
    m_delivery.send(std::move(next), std::move(done));
}

std::vector<Answer> ThreadApprovals::undelivered() const
{
    const PendingApproval *last = pending();
    return last && (last->isOpen || last->answeringRun == m_thread.summary().run.number)
             ? last->answers
             : std::vector<Answer>();
}

QString ThreadApprovals::warning() const
{
    return pending() ? warningAbout(*pending()) : QString();
}

std::vector<Denial> ThreadApprovals::denials() const
{
    const PendingApproval shown = pendingAsShown();
    return denialsOf(shown.questions, shown.ruleContext(currentTime()), m_rules);
}

std::vector<Denial> ThreadApprovals::denialsAgainst(const std::vector<Answer> &answers) const
{
    return standingDenials(pendingAsShown(), answers, m_rules);
}

void ThreadApprovals::overrule(const Denial &denial)
{
    if (!pending())
        list();
    if (pending())
        m_queue.overrule(pending()->id, denial);
}

// The chat can show a request that is listed under a twin of this thread, or is not listed yet.
PendingApproval ThreadApprovals::pendingAsShown() const
{
    PendingApproval shown = pending() ? *pending() : PendingApproval{.threadId = m_thread.summary().threadId};
    setOrigin(shown, *m_thread.connection());
    if (!m_thread.summary().questions.empty())
        shown.questions = m_thread.summary().questions;
    return shown;
}

const PendingApproval *ThreadApprovals::pending() const
{
    return m_queue.ofThread(m_thread.key());
}

void ThreadApprovals::take(const Entry &entry)
{
    if (std::holds_alternative<Entry::Intent>(entry.content))
        m_gaveCommand = m_isOwnWork = true;
    m_heardFromServer = m_heardFromServer || std::holds_alternative<Entry::Data>(entry.content);
}

void ThreadApprovals::reconcile()
{
    const Summary &summary = m_thread.summary();
    if (pending()) {
        PendingApproval next = *pending();
        // Its thread has yet to be read from the server.
        if (next.runNumber == 0 && !summary.run.hasStarted)
            return;
        if (next.answeringRun == 0 && next.runBeforeAnswer != 0 && next.runBeforeAnswer != summary.run.number)
            next.answeringRun = summary.run.number;
        // Agents use an id again, so a run that ends well and asks the same is asking anew.
        const bool isSameRun =
            next.runNumber == 0 || next.runNumber == summary.run.number || summary.run.brokeOff();
        const bool isSame = isSameRun && next.asks(summary.questions);
        const bool isKeptForRetry =
            summary.questions.empty() && summary.run.brokeOff() && next.answeringRun == summary.run.number;
        if (!isSame && !isKeptForRetry) {
            retire();
        } else if (next.isOpen != isSame || next.runNumber == 0
                   || next.answeringRun != pending()->answeringRun
                   || !areSame(next.held, m_thread.heldAnswers())
                   || (isSame && next.questions != summary.questions)) {
            next.isOpen = isSame;
            next.held = m_thread.heldAnswers();
            if (isSame)
                next.setQuestions(summary.questions);
            next.runNumber = next.runNumber == 0 ? summary.run.number : next.runNumber;
            m_queue.put(std::move(next));
        }
    }
    m_heardFromServer = m_gaveCommand = false;
    if (pending() || summary.questions.empty())
        return;
    // Two threads here can be one on the server, and its pause is listed once.
    const PendingApproval *twin = m_queue.ofServerThread(addressOf(*m_thread.connection()), summary.threadId);
    if (!twin || twin->thread == 0 || !twin->asks(summary.questions)
        || !m_thread.has(Capability::ServerThreads))
        list();
}

void ThreadApprovals::retire()
{
    const bool isNews = pending()->delivery() == DeliveryStage::None && m_heardFromServer && !m_gaveCommand;
    if (pending()->isWithinRun())
        m_queue.lapse(pending()->id);
    else if (isNews && m_thread.has(Capability::ServerThreads))
        m_queue.withdraw(pending()->id, formatMessage(QObject::tr("Someone else has answered it.")));
    else
        m_queue.remove(pending()->id);
}

void ThreadApprovals::list()
{
    const Summary &summary = m_thread.summary();
    PendingApproval next{
        .askedAt = m_caughtUpTo.value_or(summary.run.endedAt > 0 ? summary.run.endedAt : currentTime())};
    setOrigin(next, *m_thread.connection());
    const PendingApproval *twin = m_queue.ofServerThread(next.scope.connection, summary.threadId);
    if (twin && m_thread.has(Capability::ServerThreads)) {
        if (isUnderWay(twin->delivery()))
            return;
        if (twin->asks(summary.questions))
            next = *twin;
        else if (twin->thread == 0)
            m_queue.remove(twin->id);
    }
    m_isLive = m_isLive || m_caughtUpTo;
    // Only on a server that keeps the thread, or with an agent that is watched, can anyone else start a run.
    next.isOwnRun = m_thread.has(Capability::ServerThreads) ? m_isOwnWork : !summary.run.isObserved;
    next.thread = m_thread.key();
    next.threadTitle = m_thread.title().toStdString();
    next.runNumber = summary.run.number;
    next.describe(summary, m_thread.rows());
    m_queue.put(std::move(next));
}

} // namespace sightglass
