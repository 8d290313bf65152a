#include "core/replay/replay.h"

#include "core/events/observed_events.h"
#include "core/json/text.h"
#include "core/reducers/agent_activity.h"
#include "core/reducers/preview.h"
#include "core/reducers/roster.h"
#include "core/replay/event_export.h"
#include "core/replay/event_source.h"
#include "core/replay/turns.h"
#include "core/transcript/conversation.h"

#include <cmath>
#include <set>

namespace sightglass {
namespace {

Json toJson(const ActivityChange &change)
{
    return Json::object({{"name", change.name.empty() ? "agent" : change.name},
                         {"active", change.active},
                         {"pendingDeliveries", change.pendingDeliveries},
                         {"reason", change.reason},
                         {"eventId", Json::unlessEmpty(change.eventId)}});
}

/// Absent unless both are known.
Json millisecondsBetween(double start, double end)
{
    return start > 0 && end >= start ? Json(std::round(end - start)) : Json();
}

/// Of the runs whose own is known, and so without the time between them.
Json durationOfAll(const std::vector<Run> &runs)
{
    Json total;
    for (const Run &run : runs) {
        if (const std::optional<double> own = millisecondsBetween(run.startedAt, run.endedAt).toDouble())
            total = total.toDouble().value_or(0) + *own;
    }
    return total;
}

template <typename T>
Json listOf(const std::vector<T> &items)
{
    Json array = Json::array();
    for (const T &item : items)
        array.append(toJson(item));
    return array;
}

} // namespace

Json toJson(const Run &run)
{
    return Json::object({{"id", run.id},
                         {"parent", Json::unlessEmpty(run.parent)},
                         {"outcome", nameOf(run.outcome)},
                         {"rebuilt", run.isRebuilt ? Json(true) : Json()},
                         {"stoppedByUser", run.stoppedByUser ? Json(true) : Json()},
                         {"durationMs", millisecondsBetween(run.startedAt, run.endedAt)},
                         {"timeToFirstTextMs", millisecondsBetween(run.startedAt, run.firstTextAt)},
                         {"usage", run.usage.toJson()}});
}

Json toJson(const Problem &problem)
{
    return Json::object({{"rule", problem.rule->id},
                         {"level", nameOf(problem.rule->level)},
                         {"message", toValidUtf8(problem.message)},
                         {"entry", problem.entry},
                         {"frame", problem.frameNumber > 0 ? Json(problem.frameNumber) : Json()},
                         {"count", problem.count},
                         {"repair", problem.rule->repair},
                         {"advice", problem.rule->advice}});
}

struct Replay::Private {
    Private(const Protocol &protocol, ReplayOptions options)
        : protocol(protocol)
        , mode(options.strict ? ProblemLog::Mode::Strict : ProblemLog::Mode::Repair)
        , ownJournal(options.journal ? nullptr : std::make_shared<MemoryJournal>())
        , journal(options.journal ? options.journal : ownJournal)
        , observer(options.observer)
        , defersBranches(options.defersBranches && protocol.has(Capability::UnaskedRuns))
        , source(protocol, mode, [this](const Event &event, const Run &run) { take(event, run); })
    {
        source.setObserver(observer);
        if (options.onEvent)
            exported.emplace(std::move(options.onEvent));
    }

    void take(const Event &event, const Run &run)
    {
        const bool changesBranch = run.number > newestRun && run.parentNumber != head;
        if (soundness && run.number > newestRun) {
            newestRun = run.number;
            if (changesBranch && defersBranches)
                holdsAbandonedRuns = true;
            else if (changesBranch)
                soundness = rebuildUpTo(run.parentNumber);
            if (soundness)
                head = run.number;
        }
        if (!soundness)
            return;
        if (!isDelta(event.type)) {
            activity.apply(event, run);
            roster.apply(event);
            session.apply(event);
            preview.apply(event);
        }
        if (run.isObserved && extension::is<extension::StartOver>(event))
            replace(std::make_unique<Conversation>());
        if (run.number == head) {
            apply(*conversation, event, run, source.problems());
            if (run.isObserved)
                showPreview();
        }
        if (exported)
            exportEvent(event);
        if (observer)
            observer->eventReduced(event, run, conversation->state(), changesBranch);
    }

    /// A snapshot is the only correction that other clients know. Every call of a run may be revised, so one
    /// at its end does for those.
    void exportEvent(const Event &event)
    {
        const auto exportSnapshot = [this] {
            exported->push(
                Event::make(EventType::MessagesSnapshot, {{"messages", conversation->messages().toJson()}}));
        };
        if (event.type == EventType::RunFinished && std::exchange(owesSnapshot, false))
            exportSnapshot();
        exported->push(event);
        if (extension::is<extension::Rewrite>(event))
            exportSnapshot();
        owesSnapshot |=
            extension::is<extension::CallRevised>(event) || extension::is<extension::Retraction>(event);
    }

    void apply(Conversation &target, const Event &event, const Run &run, ProblemLog &problems) const
    {
        target.apply(event, run, problems);
        const std::vector<size_t> &attempts = source.runs().childrenOf(run.parentNumber);
        const bool mayBringMessage = event.type == EventType::RunRequested
                                  || event.type == EventType::RunStarted
                                  || event.type == EventType::MessagesSnapshot;
        const bool mayBeOverheard =
            run.isObserved && !target.hasMarked(run.number)
            && (event.type == EventType::TextMessageEnd || extension::is<extension::Media>(event));
        if (attempts.size() > 1 && (mayBringMessage || mayBeOverheard)) {
            const size_t place = std::ranges::find(attempts, run.number) - attempts.begin();
            target.markAttempt({place + 1, attempts.size(), run.number});
        }
    }

    void showPreview()
    {
        const bool isIdle = activity.isIdle({});
        conversation->showPreview(preview.shownText(conversation->messages().list(), isIdle), !isIdle);
    }

    void replace(std::unique_ptr<Conversation> successor)
    {
        successor->rows().succeed(conversation->rows());
        conversation = std::move(successor);
    }

    bool continues(size_t number, size_t ancestor) const
    {
        while (number > ancestor)
            number = source.runs().numbered(number).parentNumber;
        return number == ancestor;
    }

    bool agentIsElsewhere() const
    {
        size_t reached = newestRun;
        while (reached > 0 && !source.runs().numbered(reached).hasStarted)
            --reached;
        return !continues(head, reached);
    }

    /// Another branch is reduced afresh from the journal. Keeping each one ready would cost every
    /// run a copy of the conversation, for the sake of a rare click.
    Result<> rebuildUpTo(size_t last)
    {
        std::set<size_t> path{0};
        for (size_t number = last; number > 0; number = source.runs().numbered(number).parentNumber)
            path.insert(number);
        auto rebuilt = std::make_unique<Conversation>();
        ProblemLog alreadyReported;
        EventSource again(protocol, mode, [&](const Event &event, const Run &run) {
            if (path.contains(run.number))
                apply(*rebuilt, event, run, alreadyReported);
        });
        const std::unique_ptr<EntryCursor> cursor = journal->read();
        const auto isOnPath = [&] { return again.runs().all().size() <= last; };
        for (size_t count = 0; count < readCount && (isOnPath() || count < lastEdit); ++count) {
            const Result<const Entry *> entry = cursor->next();
            if (!entry || !*entry)
                return entry ? Error{"The journal has lost its end."} : entry.error();
            if (isOnPath())
                again.push(**entry);
            if (const auto *edit = std::get_if<Entry::Edit>(&(*entry)->content))
                rebuilt->editSurface(*edit);
        }
        if (isFinished)
            again.finish();
        replace(std::move(rebuilt));
        head = last;
        holdsAbandonedRuns = false;
        return {};
    }

    Run headRun() const { return head > 0 ? source.runs().numbered(head) : Run{.outcome = Outcome::None}; }

    const Protocol &protocol;
    ProblemLog::Mode mode;
    std::shared_ptr<MemoryJournal> ownJournal;
    SharedJournal journal;
    Result<> soundness;
    size_t readCount = 0;
    size_t lastEdit = 0; ///< The number of that entry.
    double lastHeardAt = 0;
    ReplayObserver *observer;
    bool defersBranches;
    bool holdsAbandonedRuns = false;
    EventSource source;
    std::optional<EventExport> exported;
    bool owesSnapshot = false;
    std::unique_ptr<Conversation> conversation = std::make_unique<Conversation>();
    AgentActivity activity;
    Roster roster;
    SessionInfo session;
    Preview preview;
    size_t head = 0; ///< The last run of the path that is shown.
    size_t newestRun = 0;
    bool isFinished = false;
};

Replay::Replay(std::string_view protocol, ReplayOptions options)
    : m_private(std::make_unique<Private>(*protocolNamed(protocol), std::move(options)))
{
}

Replay::~Replay() = default;

void Replay::push(const Entry &entry)
{
    if (!m_private->soundness)
        return;
    if (m_private->ownJournal)
        m_private->ownJournal->append(entry);
    ++m_private->readCount;
    m_private->lastHeardAt = entry.at;
    m_private->source.push(entry);
    if (const auto *edit = std::get_if<Entry::Edit>(&entry.content)) {
        m_private->lastEdit = m_private->readCount;
        m_private->conversation->editSurface(*edit);
    }
}

Result<> Replay::pushAll()
{
    const Result<> read = m_private->journal->forEach([this](const Entry &entry) { push(entry); });
    return read ? soundness() : read;
}

Result<> Replay::playAll()
{
    const Result<> read = pushAll();
    if (read)
        finish();
    return read ? soundness() : read;
}

const Result<> &Replay::soundness() const
{
    return m_private->soundness;
}

void Replay::catchUp()
{
    if (!m_private->holdsAbandonedRuns || !m_private->soundness)
        return;
    m_private->soundness = m_private->rebuildUpTo(m_private->head);
    m_private->showPreview();
}

void Replay::finish()
{
    m_private->isFinished = true;
    m_private->source.finish();
    catchUp();
    flushEvents();
}

void Replay::flushEvents()
{
    if (m_private->exported)
        m_private->exported->finish();
}

Result<> Replay::showRun(std::string_view id)
{
    const Run *run = m_private->source.runs().find(id);
    if (!run)
        return Error{"There is no run " + inQuotes(id) + "."};
    return showRunNumbered(run->number);
}

Result<> Replay::showRunNumbered(size_t number)
{
    if (number != m_private->head)
        return m_private->rebuildUpTo(number);
    catchUp();
    return soundness();
}

Result<> Replay::showAttempt(RowId row, size_t number)
{
    const Runs &runs = m_private->source.runs();
    const Row *marked = m_private->conversation->rows().find(row);
    size_t first = number == 0 ? runOf(row) : 0;
    if (marked && number > 0 && number <= marked->attempt->count)
        first = runs.childrenOf(runs.numbered(marked->attempt->run).parentNumber).at(number - 1);
    if (first == 0 || first > runs.all().size())
        return Error{"There is no such attempt."};
    size_t last = runs.all().size();
    while (!m_private->continues(last, first))
        --last;
    if (const Result<> rebuilt = m_private->rebuildUpTo(last); !rebuilt)
        return rebuilt;
    if (m_private->agentIsElsewhere())
        m_private->conversation->withdrawQuestions();
    return {};
}

ChangeSet Replay::takeChanges()
{
    return m_private->conversation->rows().takeChanges();
}

Summary Replay::summary() const
{
    const Conversation &conversation = *m_private->conversation;
    const Runs &runs = m_private->source.runs();
    Summary summary{.protocol = std::string(m_private->source.protocol().journalId()),
                    .threadId = m_private->headRun().threadId,
                    .firstMessage = abbreviated(conversation.firstMessage(), longestTitle),
                    .run = m_private->headRun(),
                    .state = conversation.state(),
                    .session = m_private->session,
                    .link = m_private->roster.link(),
                    .agents = m_private->roster.agents(),
                    .recipients = m_private->roster.recipients(),
                    .problems = m_private->source.problems().problems(),
                    .canContinue = conversation.canContinue(),
                    .eventCount = m_private->source.eventCount(),
                    .lastHeardAt = m_private->lastHeardAt};
    summary.threadUsage = runs.usage();
    for (const RowId id : conversation.subagentsOfRun()) {
        if (const Row *row = conversation.rows().find(id))
            summary.subagents.push_back(row->as<SubagentRow>()->name);
    }
    summary.questions =
        summary.isRunning() ? conversation.runQuestions().waiting() : conversation.interrupts().waiting();
    summary.lastReply = conversation.runQuestions().lastReply();
    return summary;
}

History Replay::history() const
{
    const Conversation &conversation = *m_private->conversation;
    History history{.threadId = m_private->headRun().threadId,
                    .lastRun = m_private->headRun(),
                    .isOlderBranch = m_private->head != m_private->newestRun,
                    .agentIsElsewhere = m_private->agentIsElsewhere(),
                    .checkpoint = conversation.checkpoint(),
                    .turns = conversation.turns(),
                    .messages = conversation.messages().toJson(),
                    .state = conversation.state(),
                    .questions = conversation.interrupts().waiting(),
                    .lastInput = conversation.lastRequest(),
                    .native = m_private->source.nativeHistory(m_private->headRun())};
    std::erase_if(history.messages.editItems(),
                  [](const Json &message) { return message["role"].is("activity"); });
    for (const std::string_view ours : {"answer", "key", "parentRunId"})
        history.lastInput.take(ours);
    const Runs &runs = m_private->source.runs();
    for (TurnStart &turn : history.turns) {
        if (const size_t parent = runs.numbered(turn.run).parentNumber)
            turn.parentRun = runs.numbered(parent).key;
    }
    return history;
}

SharedJournal Replay::journal() const
{
    return startOf(m_private->journal, m_private->readCount);
}

size_t Replay::entryCount() const
{
    return m_private->readCount;
}

const std::vector<Run> &Replay::runs() const
{
    return m_private->source.runs().all();
}

const std::vector<ActivityChange> &Replay::activityChanges() const
{
    return m_private->activity.changes();
}

bool Replay::isObserved() const
{
    return m_private->protocol.has(Capability::UnaskedRuns);
}

Json Replay::bookmark() const
{
    return m_private->source.bookmark();
}

Json Replay::result() const
{
    const Conversation &conversation = *m_private->conversation;
    const Run run = m_private->headRun();
    Json interrupts = Json::array();
    for (const Question &question : conversation.interrupts().waiting()) {
        if (question.interrupt.exists())
            interrupts.append(question.interrupt);
    }
    const bool hasError =
        run.outcome == Outcome::Error || run.outcome == Outcome::Rejected || run.outcome == Outcome::Refused;
    return Json::object({{"protocol", m_private->source.protocol().journalId()},
                         {"outcome", nameOf(run.outcome)},
                         {"error", hasError ? Json(run.error) : Json()},
                         {"threadId", Json::unlessEmpty(run.threadId)},
                         {"durationMs", durationOfAll(runs())},
                         {"usage", m_private->source.runs().usage().toJson()},
                         {"runs", listOf(m_private->source.runs().all())},
                         {"messages", conversation.messages().toJson()},
                         {"state", conversation.state()},
                         {"interrupts", interrupts},
                         {"problems", listOf(m_private->source.problems().problems())},
                         {"turns", turnsOf(conversation.rows())},
                         {"preview", previewOf(conversation.rows(), conversation.previewRow())},
                         {"activity", isObserved() ? listOf(activityChanges()) : Json::array()}});
}

std::string Replay::plainText() const
{
    return plainTextOf(m_private->conversation->rows());
}

bool isKnownProtocol(std::string_view protocol)
{
    return protocolNamed(protocol) != nullptr;
}

} // namespace sightglass
