#include "core/desk/courier.h"

#include "core/desk/attempt.h"
#include "core/desk/pause_queue.h"
#include "core/net/http_stream.h"
#include "core/worded.h"
#include "core/workspace/thread.h"

#include <QScopedValueRollback>

namespace sightglass {
namespace {

bool areSame(const std::vector<Answer> &some, const std::vector<Answer> &others)
{
    return std::ranges::is_permutation(some, others, [](const Answer &one, const Answer &other) {
        return one.questionId == other.questionId && one.kind == other.kind && one.text == other.text;
    });
}

bool isKeptByServer(const Thread &thread)
{
    const ProtocolInfo *protocol = protocolInfo(thread.connection()->protocol);
    return protocol && protocol->hasThreads;
}

RowId rowAsking(const std::string &questionId, const std::vector<Row> &rows)
{
    const auto found = std::find_if(rows.rbegin(), rows.rend(), [&](const Row &row) {
        return row.as<ApprovalRow>() && row.as<ApprovalRow>()->question.id == questionId;
    });
    return found == rows.rend() ? 0 : found->id;
}

} // namespace

void setOrigin(Pause &pause, const Connection &connection)
{
    pause.connectionId = connection.id;
    pause.agentName = connection.name;
    // The scripted agent has another port in each run.
    pause.scope = {connection.isScripted ? "demo" : addressOf(connection.url),
                   connection.agent.toStdString()};
}

Courier::Courier(Thread &thread, PauseQueue &queue, Store &store, const std::vector<ApprovalRule> &rules)
    : m_thread(thread)
    , m_queue(queue)
    , m_rules(rules)
    , m_marks(thread, queue, store)
{
    thread.setLedger(this);
    connect(&thread, &Thread::statusChanged, this, &Courier::sync);
    connect(&thread, &Thread::entryMade, this, &Courier::take);
    connect(&m_marks, &RuleMarkIndex::changed, this, &Courier::rulingsChanged);
}

void Courier::fetch(const std::string &threadId)
{
    m_threadToFetch = threadId;
}

void Courier::catchUp(const std::string &threadId, double updatedAt)
{
    m_caughtUpTo = updatedAt;
    fetch(threadId);
    sync();
}

void Courier::sync()
{
    const ThreadStatus status = m_thread.status();
    m_isLive = m_isLive || status == ThreadStatus::Running;
    m_isOwnWork = m_isOwnWork && status != ThreadStatus::Loading;
    if (m_isSyncing || status == ThreadStatus::Loading)
        return;
    {
        // The commands given here make the thread announce its status again.
        const QScopedValueRollback guard(m_isSyncing, true);
        if (m_stage == Stage::Delivering)
            followDelivery();
        if (!m_threadToFetch.empty() && !m_thread.isBusy()) {
            const Result<> asked =
                m_thread.loadFromServer(QString::fromStdString(std::exchange(m_threadToFetch, {})));
            if (!asked && pause() && pause()->delivery() == DeliveryStage::Saved)
                setDelivery(DeliveryStage::NotSent, asked.error().message);
            return;
        }
        if (pause() && pause()->delivery() == DeliveryStage::Saved)
            handOver();
        if (pause() && isUnderWay(pause()->delivery()))
            return;
        if (m_thread.summary().isRunning() && pause())
            retire();
        if (!m_thread.canBeAnswered())
            return;
        reconcile();
    }
    if (m_thread.isBusy())
        return;
    const bool isFresh = std::exchange(m_isLive, false) && !m_thread.summary().run.brokeOff();
    m_caughtUpTo.reset();
    m_isOwnWork = false;
    if (!pause() || !pause()->isOpen)
        emit idled();
    else if (isFresh && pause()->delivery() == DeliveryStage::None)
        emit pausedLive(pause()->id);
}

void Courier::abandon()
{
    m_thread.setLedger(nullptr);
    if (pause() && isUnderWay(pause()->delivery())) {
        setDelivery(pause()->delivery() == DeliveryStage::Saved ? DeliveryStage::NotSent
                                                                : DeliveryStage::Unknown,
                    worded(QObject::tr("The thread was closed before the agent had finished.")));
    }
}

Result<> Courier::admit(const std::vector<Answer> &answers)
{
    if (const Result<> writable = m_queue.checkWritable(); !writable)
        return writable;
    if (!pause())
        list();
    if (!pause() || (m_stage != Stage::HandedOver && isUnderWay(pause()->delivery())))
        return Error{worded(QObject::tr("An answer to this request is already on its way."))};
    if (const std::vector<Denial> denied = denialsAgainst(answers); !denied.empty())
        return Error{refusalFor(denied.front())};
    m_admitted = answers;
    m_trace = DeliveryTrace(answers);
    return {};
}

void Courier::record(std::function<void(bool isSaved)> done)
{
    if (pause()->delivery() == DeliveryStage::Saved && !areSame(pause()->answers, m_admitted))
        setDelivery(DeliveryStage::NotSent, worded(QObject::tr("Another answer took its place.")));
    Pause next = *pause();
    if (next.delivery() != DeliveryStage::Saved)
        beginAttempt(next, m_admitted, m_rules);
    for (Decision &decision : next.decisions)
        decision.row = rowAsking(decision.requestId, m_thread.rows());
    // To answer another client's request does not make the rest of its work ours.
    m_isOwnWork = next.isOwnRun;
    next.runBeforeAnswer = m_thread.summary().run.number;
    next.setDelivery(DeliveryStage::Sending);
    m_stage = Stage::Delivering;
    m_queue.flush(m_queue.put(next), this, [this, done = std::move(done)](const Result<> &saved) {
        if (!saved && m_stage == Stage::Delivering) {
            m_stage = Stage::Idle;
            setDelivery(DeliveryStage::NotSent,
                        worded(QObject::tr("It could not be saved first. %1"), saved.error().message));
        }
        done(bool(saved));
    });
}

std::vector<Answer> Courier::undelivered() const
{
    const Pause *last = pause();
    return last && (last->isOpen || last->answeringRun == m_thread.summary().run.number)
             ? last->answers
             : std::vector<Answer>();
}

QString Courier::warning() const
{
    return pause() ? warningAbout(*pause()) : QString();
}

std::vector<Denial> Courier::denials() const
{
    const Pause shown = pauseAsShown();
    return denialsOf(shown.questions, shown.ruleContext(currentTime()), m_rules);
}

std::vector<Denial> Courier::denialsAgainst(const std::vector<Answer> &answers) const
{
    return standingDenials(pauseAsShown(), answers, m_rules);
}

void Courier::overrule(const Denial &denial)
{
    if (!pause())
        list();
    if (pause())
        m_queue.overrule(pause()->id, denial);
}

// The chat can show a request that is listed under a twin of this thread, or is not listed yet.
Pause Courier::pauseAsShown() const
{
    Pause shown = pause() ? *pause() : Pause{.threadId = m_thread.summary().threadId};
    setOrigin(shown, *m_thread.connection());
    if (!m_thread.summary().questions.empty())
        shown.questions = m_thread.summary().questions;
    return shown;
}

const Pause *Courier::pause() const
{
    return m_queue.ofThread(m_thread.key());
}

void Courier::take(const Entry &entry)
{
    m_trace.take(entry);
    if (std::holds_alternative<Entry::Intent>(entry.content))
        m_gaveCommand = m_isOwnWork = true;
    m_heardFromServer = m_heardFromServer || std::holds_alternative<Entry::Data>(entry.content);
}

void Courier::handOver()
{
    if (m_stage == Stage::HandedOver && !m_thread.isBusy()) {
        m_stage = Stage::Idle;
        return setDelivery(DeliveryStage::NotSent,
                           worded(QObject::tr("The thread could no longer take the answer.")));
    }
    if (m_stage != Stage::Idle || !m_thread.canBeAnswered())
        return;
    const Summary &summary = m_thread.summary();
    if (!pause()->asks(summary.questions)) {
        return setDelivery(
            DeliveryStage::NotSent,
            summary.run.outcome == Outcome::Refused
                ? summary.run.error
                : worded(
                      QObject::tr("The agent is no longer waiting for it. Someone else may have answered.")));
    }
    Pause next = *pause();
    if (next.runNumber == 0) {
        next.runNumber = summary.run.number;
        next.runId = summary.run.id;
        for (Decision &decision : next.decisions)
            decision.runId = summary.run.id;
        m_queue.put(next);
    }
    m_stage = Stage::HandedOver;
    if (const Result<> taken = m_thread.answerAll(next.answers); !taken) {
        m_stage = Stage::Idle;
        setDelivery(DeliveryStage::NotSent, taken.error().message);
    }
}

void Courier::followDelivery()
{
    const Run &run = m_thread.summary().run;
    const bool isItsRun = run.number != pause()->runBeforeAnswer;
    if (m_thread.isBusy() && (!isItsRun || !m_thread.canBeAnswered() || run.brokeOff())) {
        if (isItsRun && run.hasStarted && pause()->delivery() == DeliveryStage::Sending)
            setDelivery(DeliveryStage::Accepted);
        return;
    }
    m_stage = Stage::Idle;
    const std::string why = run.error.empty() ? worded(QObject::tr("The run was stopped.")) : run.error;
    if (isItsRun && !run.brokeOff())
        setDelivery(DeliveryStage::Done);
    else if (isItsRun && run.outcome == Outcome::Error)
        setDelivery(DeliveryStage::Failed, why);
    else if ((isItsRun && run.hasStarted) || m_trace.mayHaveArrived())
        setDelivery(DeliveryStage::Unknown, why);
    else
        setDelivery(DeliveryStage::NotSent, why);
}

void Courier::setDelivery(DeliveryStage delivery, const std::string &detail)
{
    Pause next = *pause();
    next.setDelivery(delivery, detail);
    m_queue.put(std::move(next));
}

void Courier::reconcile()
{
    const Summary &summary = m_thread.summary();
    if (pause()) {
        Pause next = *pause();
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
        } else if (next.isOpen != isSame || next.runNumber == 0 || next.answeringRun != pause()->answeringRun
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
    if (pause() || summary.questions.empty())
        return;
    // Two threads here can be one on the server, and its pause is listed once.
    const Pause *twin = m_queue.ofServerThread(addressOf(m_thread.connection()->url), summary.threadId);
    if (!twin || twin->thread == 0 || !twin->asks(summary.questions) || !isKeptByServer(m_thread))
        list();
}

void Courier::retire()
{
    const bool isNews = pause()->delivery() == DeliveryStage::None && m_heardFromServer && !m_gaveCommand;
    if (isNews && isKeptByServer(m_thread))
        m_queue.withdraw(pause()->id, worded(QObject::tr("Someone else has answered it.")));
    else
        m_queue.remove(pause()->id);
}

void Courier::list()
{
    const Summary &summary = m_thread.summary();
    Pause next{.askedAt =
                   m_caughtUpTo.value_or(summary.run.endedAt > 0 ? summary.run.endedAt : currentTime())};
    setOrigin(next, *m_thread.connection());
    const Pause *twin = m_queue.ofServerThread(next.scope.connection, summary.threadId);
    if (twin && isKeptByServer(m_thread)) {
        if (isUnderWay(twin->delivery()))
            return;
        if (twin->asks(summary.questions))
            next = *twin;
        else if (twin->thread == 0)
            m_queue.remove(twin->id);
    }
    m_isLive = m_isLive || m_caughtUpTo;
    // Only on a server that keeps the thread, or with an agent that is watched, can anyone else start a run.
    next.isOwnRun = isKeptByServer(m_thread) ? m_isOwnWork : !summary.run.isObserved;
    next.thread = m_thread.key();
    next.threadTitle = m_thread.title().toStdString();
    next.runNumber = summary.run.number;
    next.describe(summary, m_thread.rows());
    m_queue.put(std::move(next));
}

} // namespace sightglass
