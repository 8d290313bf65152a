#include "ui/chat/chat_page.h"

#include "core/surfaces/action.h"
#include "core/threads/answer_ledger.h"
#include "core/threads/thread_session.h"
#include "ui/chat/agent_chip.h"
#include "ui/chat/attempts.h"
#include "ui/chat/chat_header.h"
#include "ui/chat/completion_list.h"
#include "ui/chat/composer.h"
#include "ui/chat/empty_thread.h"
#include "ui/chat/link_banner.h"
#include "ui/chat/outbox.h"
#include "ui/chat/page_memory.h"
#include "ui/chat/problems_view.h"
#include "ui/chat/recipient_box.h"
#include "ui/chat/rule_notes.h"
#include "ui/chat/run_controls.h"
#include "ui/chat/server_threads_view.h"
#include "ui/chat/setting_pickers.h"
#include "ui/chat/terminal_pane.h"
#include "ui/chat/thread_status.h"
#include "ui/models/transcript_model.h"
#include "ui/search/find_bar.h"
#include "ui/transcript/transcript_view.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/file_choice.h"
#include "ui/widgets/notices.h"
#include "ui/widgets/typing.h"

#include <QDateTime>
#include <QStackedWidget>

namespace sightglass {
namespace {

QWidget *readOnlyNote(const ThreadSession &thread)
{
    return new Pane(
        Color::Canvas, Qt::TopEdge,
        row({8, {24, 12, 24, 12}},
            {Stretch{}, new IconLabel(themedIcon(Icon::Lock, Color::Faint), 14),
             new Label(Type::Secondary, Color::Faint,
                       thread.connection()
                           ? thread.whyReadOnly()
                           : ChatPage::tr("This is a recording. Nothing can be sent or answered from it.")),
             Stretch{}}));
}

QAction *makeBackAction(ChatPage *page)
{
    QAction *action = makeAction(page, ChatPage::tr("Back to the chat"), Qt::Key_Escape, Icon::ChevronLeft);
    QObject::connect(action, &QAction::triggered, page, &ChatPage::showConversation);
    return action;
}

bool isKeptByServer(const ThreadSession &thread)
{
    return thread.whyReadOnly().isEmpty() && thread.has(Capability::ServerThreads);
}

extension::Accepts acceptedBy(const ThreadSession &thread)
{
    if (const Json &said = thread.summary().session.accepts; said.exists())
        return extension::fromValue<extension::Accepts>(said);
    return thread.has(Capability::UnaskedRuns) ? extension::Accepts() : extension::Accepts{true, true, true};
}

QString sentenceOf(const Result<> &refused)
{
    return QString::fromStdString(refused.error().message);
}

} // namespace

ChatPage::ChatPage(ThreadSession &thread, ThreadPersistence *persistence)
    : m_thread(thread)
    , m_toggleProblems(makeAction(this, tr("Problems"), Qt::Key_F8))
    , m_save(makeAction(this, tr("Save recording"), QKeySequence::Save, Icon::Download))
    , m_listThreads(makeAction(this, tr("Open a thread from the server")))
    , m_reload(makeAction(this, tr("Reload from the server"), Qt::Key_F5, Icon::Retry))
    , m_editConnection(makeAction(this, tr("Edit connection"), tr("Ctrl+E"), Icon::Plug))
    , m_model(new TranscriptModel(thread.rowTable(), this))
    , m_transcript(new TranscriptView(m_model))
    , m_empty(new EmptyThread(thread, m_listThreads))
    , m_banner(new Banner)
    , m_findBar(new FindBar(*m_model, *m_transcript))
    , m_views(new QStackedWidget)
{
    m_problems = new ProblemsView(makeBackAction(this));
    m_views->addWidget(makeConversation());
    m_views->addWidget(m_problems);
    setLayout(column({}, {new ChatHeader(thread, m_toggleProblems, m_save), new LinkBanner(thread), m_banner,
                          Grow{m_views}}));

    m_toggleProblems->setCheckable(true);
    m_toggleProblems->setIcon(themedIcon(Icon::TriangleAlert, Color::Warning));
    addActions({m_toggleProblems, m_listThreads, m_reload});
    connect(m_toggleProblems, &QAction::triggered, this,
            [this](bool on) { on ? showProblems() : showConversation(); });
    connect(m_listThreads, &QAction::triggered, this, &ChatPage::showServerThreads);
    connect(m_save, &QAction::triggered, this, &ChatPage::saveRecording);
    setFocusProxy(m_views->currentWidget());
    connectThread();
    offerAttempts();
    addReadingCommands();
    if (thread.connection())
        addConnectionCommands();
    if (persistence && m_composer)
        m_memory = std::make_unique<PageMemory>(thread, *persistence, *m_composer, *m_outbox, *m_transcript);
    refresh();
}

ChatPage::~ChatPage()
{
    m_memory.reset();
    // The model is an older child, and would go first.
    delete m_transcript;
}

void ChatPage::setFoldsIntermediateText(bool folds)
{
    m_transcript->setFoldsIntermediateText(folds);
}

void ChatPage::setSendKey(SendKey key)
{
    if (m_composer)
        m_composer->setSendKey(key);
}

void ChatPage::showConversation()
{
    showView(m_views->widget(0));
}

void ChatPage::showProblems()
{
    m_problems->setProblems(m_thread.summary().problems);
    showView(m_problems);
}

void ChatPage::showHit(RowId row, const QString &text)
{
    showConversation();
    m_findBar->openAt(row, text);
    onceAtRest([this, row, text] {
        const bool isInShownAttempt = std::ranges::any_of(
            m_thread.rows(), [row](const Row &shown) { return runOf(shown.id) == runOf(row); });
        if (isInShownAttempt)
            return;
        if (const Result<> switched = m_thread.showAttempt(row, 0); switched)
            onceAtRest([this, row, text] { m_findBar->openAt(row, text); });
        else
            showFailure(sentenceOf(switched));
    });
}

void ChatPage::showRow(RowId row)
{
    showConversation();
    if (m_model->indexOf(row) < 0)
        m_banner->present(Icon::Info, Color::Accent,
                          tr("That row is in another attempt, or the agent has since removed it."));
    m_transcript->showMatch({row}, {});
}

void ChatPage::showServerThreads()
{
    if (!m_serverThreads) {
        m_serverThreads = new ServerThreadsView(makeBackAction(this));
        m_views->addWidget(m_serverThreads);
        connect(m_serverThreads, &ServerThreadsView::chosen, this, &ChatPage::serverThreadChosen);
    }
    m_serverThreads->present(*m_thread.connection());
    showView(m_serverThreads);
}

/// Typing goes to the composer, even just after text was selected in the transcript. It leaves a card's
/// button too, which its next space would press.
void ChatPage::keyPressEvent(QKeyEvent *event)
{
    if (isTyped(*event) && m_composer && m_transcript->isAncestorOf(focusWidget()))
        m_composer->takeTyping(event->text());
    else
        event->ignore();
}

/// A stored thread can be read without its agent, which starts only once something is typed.
void ChatPage::showEvent(QShowEvent *)
{
    if (m_model->rowCount() == 0)
        m_thread.wake();
}

QWidget *ChatPage::makeConversation()
{
    QBoxLayout *layout = column({}, {m_findBar, Grow{m_transcript}, Grow{m_empty}});
    QWidget *conversation = widgetOf(layout);
    auto *terminals = new TerminalPane(m_thread);
    layout->addWidget(terminals, 1);
    // An agent that is only watched has no runs to answer or to try again.
    m_transcript->setReadOnly(!m_thread.whyReadOnly().isEmpty() || m_thread.has(Capability::UnaskedRuns));
    m_transcript->setOpensAgents(m_thread.has(Capability::UnaskedRuns));
    if (!m_thread.whyReadOnly().isEmpty()) {
        layout->addWidget(readOnlyNote(m_thread));
        conversation->setFocusProxy(m_transcript);
        return conversation;
    }
    auto *recipient = new RecipientBox(m_thread);
    connect(recipient, &RecipientBox::currentTextChanged, terminals, &TerminalPane::showAgent);
    connect(recipient, &RecipientBox::currentTextChanged, this, &ChatPage::refresh);
    auto *pickers = new SettingPickers(m_thread);
    auto *chip = new AgentChip(m_thread, m_editConnection);
    m_runControls = new RunControls(m_thread);
    m_composer = new Composer(widgetOf(row({2}, {chip, m_runControls})), recipient, pickers);
    m_runControls->attachTo(*m_composer);
    connect(chip, &AgentChip::chosen, this, &ChatPage::agentChosen);
    connect(m_runControls, &RunControls::ignoresMessagesChanged, m_empty, &EmptyThread::setWantsInput);
    connect(m_runControls, &RunControls::settingsEdited, this, &ChatPage::settingsEdited);
    connect(pickers, &SettingPickers::refused, m_composer, &Composer::showRefusal);
    connect(m_composer, &Composer::draftChanged, this, [this] {
        if (m_composer->hasFocus() && !m_composer->draft().isEmpty())
            m_thread.wake();
    });
    connect(m_composer, &Composer::sendRequested, this, &ChatPage::send);
    connect(m_empty, &EmptyThread::exampleChosen, m_composer, &Composer::takeTyping);
    connect(m_composer, &Composer::stopRequested, &m_thread, &ThreadSession::stopAgent);
    m_outbox = new Outbox(m_thread, *m_composer);
    QWidget *writing = widgetOf(column({6}, {m_outbox, m_composer}));
    writing->setSizePolicy(m_composer->sizePolicy());
    layout->addLayout(
        centered(writing, metrics::columnWidth, {metrics::columnMargin, 0, metrics::columnMargin, 16}));
    new CompletionList(m_thread, m_composer->field(), *m_composer, conversation);
    conversation->setFocusProxy(m_composer);
    return conversation;
}

void ChatPage::connectThread()
{
    connect(&m_thread, &ThreadSession::rowsChanged, this, &ChatPage::refreshEmptyState);
    connect(&m_thread, &ThreadSession::statusChanged, this, &ChatPage::refresh);
    if (m_thread.ledger())
        connect(m_thread.ledger(), &AnswerLedger::rulingsChanged, this, &ChatPage::refresh);
    connect(&m_thread, &ThreadSession::failed, this, &ChatPage::showFailure);
    connect(&m_thread, &ThreadSession::saved, this, [this](const QString &path) {
        m_banner->present(Icon::CircleCheck, Color::Success, tr("Saved as %1").arg(path));
    });
    connect(m_transcript, &TranscriptView::answered, this, &ChatPage::answer);
    connect(m_transcript, &TranscriptView::surfaceEdited, &m_thread, &ThreadSession::editSurface);
    connect(m_transcript, &TranscriptView::actionGiven, this, &ChatPage::act);
    connect(m_transcript, &TranscriptView::reviewRequested, this, &ChatPage::reviewRequested);
    connect(m_transcript, &TranscriptView::eventsRequested, this, &ChatPage::rowEventsRequested);
    connect(m_transcript, &TranscriptView::agentRequested, this, [this](RowId call) {
        emit agentRequested(
            QString::fromStdString(m_model->rowAt(m_model->indexOf(call)).as<ToolRow>()->agent));
    });
    connect(m_problems, &ProblemsView::eventRequested, this, &ChatPage::problemEventRequested);
    connect(m_transcript, &TranscriptView::retryRequested, this, &ChatPage::retry);
    connect(&m_retryCountdown, &QTimer::timeout, this, &ChatPage::refreshRetryWait);
    connect(m_transcript, &TranscriptView::reloadRequested, m_reload, &QAction::trigger);
    connect(m_reload, &QAction::triggered, this,
            [this] { loadFromServer(QString::fromStdString(m_thread.summary().threadId)); });
}

void ChatPage::addReadingCommands()
{
    QAction *find = makeAction(this, tr("Find in this thread"), QKeySequence::Find, Icon::Search);
    QAction *copyTurn = makeAction(this, tr("Copy turn as Markdown"), tr("Ctrl+Shift+C"), Icon::Copy);
    addActions({find, copyTurn});
    connect(find, &QAction::triggered, this, [this] {
        showConversation();
        m_findBar->open();
    });
    connect(copyTurn, &QAction::triggered, m_transcript, &TranscriptView::copyTurn);
    connect(m_findBar, &FindBar::closed, this, &ChatPage::showConversation);
}

void ChatPage::addConnectionCommands()
{
    QAction *remove = makeAction(this, tr("Remove connection"));
    addActions({m_editConnection, remove});
    connect(m_editConnection, &QAction::triggered, this, &ChatPage::connectionEditRequested);
    connect(remove, &QAction::triggered, this, &ChatPage::connectionRemovalRequested);
}

void ChatPage::offerAttempts()
{
    // A file's attempts can be looked at.
    if (m_thread.connection() && !m_thread.isTapped() && !m_thread.has(Capability::Attempts))
        return;
    auto *attempts = new Attempts(m_thread, *m_model, *m_transcript, m_composer, this);
    connect(attempts, &Attempts::refused, this, &ChatPage::showFailure);
    if (!m_composer)
        return;
    QAction *regenerate = makeAction(this, tr("Regenerate the last answer"), tr("Ctrl+Shift+R"));
    QAction *edit = makeAction(this, tr("Edit the last message"), tr("Ctrl+Shift+E"));
    connect(regenerate, &QAction::triggered, attempts, &Attempts::regenerateLastAnswer);
    connect(edit, &QAction::triggered, attempts, &Attempts::editLastMessage);
    m_composer->addActions({regenerate, edit});
}

void ChatPage::showView(QWidget *view)
{
    m_toggleProblems->setChecked(view == m_problems);
    m_views->setCurrentWidget(view);
    setFocusProxy(view);
    setFocus();
}

void ChatPage::loadFromServer(const QString &threadId)
{
    showConversation();
    onceAtRest([this, threadId] {
        if (const Result<> opened = m_thread.loadFromServer(threadId); !opened)
            showFailure(sentenceOf(opened));
    });
}

/// Waits only while the thread is loading.
void ChatPage::onceAtRest(const std::function<void()> &work)
{
    if (m_thread.status() != ThreadStatus::Loading)
        return work();
    connect(
        &m_thread, &ThreadSession::statusChanged, this, [this, work] { onceAtRest(work); },
        Qt::ConnectionType(Qt::QueuedConnection | Qt::SingleShotConnection));
}

void ChatPage::refresh()
{
    m_transcript->setThinking(thinkingText(m_thread));
    m_transcript->setOffersReruns(m_thread.has(Capability::Attempts) && !m_thread.summary().awaitsReply());
    // A program is heard only through its thread, which has missed nothing.
    const bool isProgram = m_thread.has(Capability::StartedByCommand);
    m_listThreads->setText(isProgram ? tr("Open one of its earlier conversations")
                                     : tr("Open a thread from the server"));
    m_reload->setVisible(isKeptByServer(m_thread) && !isProgram && !m_thread.summary().threadId.empty());
    m_transcript->setRetryContinues(m_thread.summary().canContinue);
    refreshRetryWait();
    m_transcript->setLoadsImages(m_thread.connection() && m_thread.connection()->loadsImages);
    m_transcript->setHeldAnswers(m_thread.heldAnswers());
    m_transcript->setRuleNotes(ruleNotesOf(m_thread));
    if (const QString warning = m_thread.ledger() ? m_thread.ledger()->warning() : QString();
        !warning.isEmpty()) {
        for (const Question &question : m_thread.summary().questions)
            m_transcript->showAnswerError(question.id, warning);
    }
    if (m_composer) {
        m_composer->setAccepted(acceptedBy(m_thread));
        m_composer->setAgentName(agentName(m_thread));
        m_composer->setRunning(m_thread.canStopAgent());
    }
    if (m_views->currentWidget() == m_problems)
        m_problems->setProblems(m_thread.summary().problems);
    refreshEmptyState();
}

void ChatPage::refreshRetryWait()
{
    using namespace std::chrono_literals;
    const std::chrono::seconds wait = m_thread.retryWait();
    m_transcript->setRetryWait(wait);
    wait > 0s ? m_retryCountdown.start(250ms) : m_retryCountdown.stop();
}

void ChatPage::refreshEmptyState()
{
    const bool empty = m_model->rowCount() == 0 && m_thread.status() != ThreadStatus::Running;
    m_save->setEnabled(!empty);
    m_empty->setVisible(empty);
    m_transcript->setVisible(!empty);
    if (!empty)
        return;
    const bool lists = !m_thread.has(Capability::StartedByCommand) || acceptedBy(m_thread).listing;
    m_listThreads->setVisible(isKeptByServer(m_thread) && lists && m_thread.summary().threadId.empty()
                              && m_thread.state() == ThreadSession::State::Idle);
    m_empty->refresh();
}

void ChatPage::send(const UserMessage &message)
{
    const Result<UserMessage> whole = m_runControls->complete(message);
    if (const Result<> sent = whole ? m_outbox->sendOrQueue(*whole) : whole.error(); !sent) {
        m_composer->showRefusal(sentenceOf(sent));
        return;
    }
    whole->input.exists() ? m_composer->showRefusal({}) : m_composer->clear();
    if (m_outbox->messages().isEmpty())
        m_transcript->jumpToLatest();
}

void ChatPage::answer(const Answer &answer)
{
    if (const Result<> sent = m_thread.answer(answer); !sent)
        m_transcript->showAnswerError(answer.questionId, sentenceOf(sent));
    else if (m_thread.isBusy())
        setFocus();
}

void ChatPage::act(const a2ui::Action &action)
{
    if (const Result<> sent = m_thread.act(action); sent)
        m_transcript->jumpToLatest();
    else
        showFailure(sentenceOf(sent));
}

void ChatPage::retry()
{
    if (const Result<> sent = m_thread.retry(); !sent)
        showFailure(sentenceOf(sent));
}

void ChatPage::saveRecording()
{
    const QString name = QDateTime::currentDateTime().toString("'recording-'yyyy-MM-dd-HHmmss'.sightglass'");
    chooseFileToSave(this, m_save->text(), name,
                     [this](const QString &path) { m_thread.saveRecording(path); });
}

void ChatPage::showFailure(const QString &message)
{
    if (m_thread.connection() || m_model->rowCount() > 0)
        m_banner->present(Icon::CircleX, Color::Danger, message);
    else
        m_empty->showReadFailure(message);
}

} // namespace sightglass
