#include "ui/approvals/approvals_view.h"

#include "core/inbox/approval_service.h"
#include "core/journal/clock.h"
#include "ui/approvals/approval_page.h"
#include "ui/approvals/card_list.h"
#include "ui/approvals/decision_page.h"
#include "ui/approvals/list_pane.h"
#include "ui/approvals/parts.h"
#include "ui/approvals/rule_page.h"
#include "ui/approvals/stray_typing.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/key_names.h"
#include "ui/widgets/notices.h"

#include <QSplitter>
#include <QStackedWidget>

namespace sightglass {

ApprovalsView::ApprovalsView(ApprovalService &approvals)
    : m_approvals(approvals)
    , m_sections(new SectionList(approvals))
{
    m_sections->setParent(this);
    connect(m_sections, &SectionList::waitingCountChanged, this, &ApprovalsView::waitingCountChanged);
}

// Only the count is needed until the view is first shown, and the window's first paint must not wait for the
// rest.
void ApprovalsView::build()
{
    if (m_middle)
        return;
    m_banner = new Banner;
    m_middle = new ListPane(m_approvals, *m_sections, *m_banner);
    m_pages = new QStackedWidget;
    m_nothing = new EmptyState;
    QAction *open = command(tr("Open thread"), {tr("Ctrl+T")}, [this] {
        if (const ThreadKey key = chosenThread())
            emit threadRequested(key);
    });
    QAction *debug = command(tr("Debug run"), {tr("Ctrl+D")}, [this] {
        const PendingApproval *pending = m_pages->currentWidget() == m_pausePage
                                           ? m_approvals.queue().find(m_middle->list().chosenId())
                                           : nullptr;
        const std::string requestId =
            pending ? pending->questions.front().id : m_decisionPage->decision().requestId;
        if (const ThreadKey key = chosenThread())
            emit debuggerRequested(key, requestId);
    });
    open->setIcon(themedIcon(Icon::Message));
    debug->setIcon(themedIcon(Icon::Activity));
    m_pausePage = new ApprovalPage(m_approvals, {open, debug});
    m_decisionPage = new DecisionPage({open, debug});
    m_rulePage = new RulePage(m_approvals);
    for (QWidget *page : std::initializer_list<QWidget *>{m_nothing, m_pausePage, m_decisionPage, m_rulePage})
        m_pages->addWidget(page);

    auto *panes = new QSplitter;
    panes->setChildrenCollapsible(false);
    const std::pair<QWidget *, int> widths[] = {{m_sections, 220}, {m_middle, 380}, {m_pages, 840}};
    for (const auto &[pane, width] : widths) {
        panes->addWidget(pane);
        panes->setStretchFactor(panes->count() - 1, 1);
        pane->setMinimumWidth(width / 3);
    }
    panes->setSizes({widths[0].second, widths[1].second, widths[2].second});
    // News goes below the panes, where it moves nothing that is about to be clicked in the list.
    setLayout(column({}, {Grow{new Pane(Color::Canvas, {}, column({}, {panes}))}, m_banner}));
    setFocusProxy(m_middle);
    addCommands();
    connectPages();
    watchForStrayTyping();
    showChosen();
}

void ApprovalsView::setVisible(bool visible)
{
    if (visible)
        build();
    QWidget::setVisible(visible);
}

void ApprovalsView::showSection(Section section)
{
    build();
    m_middle->showSection(section);
    m_middle->list().step(0);
    showChosen();
    m_middle->setFocus();
}

void ApprovalsView::showApproval(ApprovalId id)
{
    const PendingApproval *pending = m_approvals.queue().find(id);
    if (!pending || !pending->isWaiting())
        return;
    build();
    m_middle->clearFilter();
    showSection(pending->hasExpired(currentTime()) ? Section::Expired : Section::Waiting);
    m_middle->list().choose(id);
}

void ApprovalsView::review(const Review &review)
{
    if (m_pages && m_pages->currentWidget() == m_pausePage)
        m_pausePage->review(review);
}

void ApprovalsView::showEvent(QShowEvent *event)
{
    // Coming here is the user's doing, but the window being uncovered is not.
    if (event->spontaneous())
        return;
    if (m_pages->currentWidget() == m_nothing)
        m_middle->list().step(0);
    m_middle->setFocus();
}

QAction *ApprovalsView::command(const QString &text, const QList<QKeySequence> &keys,
                                const std::function<void()> &run)
{
    QAction *action = makeAction(this, text, keys.first());
    action->setShortcuts(keys);
    addAction(action);
    connect(action, &QAction::triggered, this, run);
    return action;
}

// A bare key does only what can be taken back, since it may turn out to be the start of a word.
void ApprovalsView::addCommands()
{
    const auto step = [this](int rows) {
        m_middle->setFocus();
        m_middle->list().step(rows);
    };
    command(tr("Next request"), {Qt::Key_J}, [step] { step(1); })->setAutoRepeat(true);
    command(tr("Previous request"), {Qt::Key_K}, [step] { step(-1); })->setAutoRepeat(true);
    command(tr("Edit the request"), {tr("Ctrl+E")}, [this] {
        if (m_pages->currentWidget() == m_pausePage)
            m_pausePage->focusEditor();
        else if (m_pages->currentWidget() == m_rulePage)
            m_rulePage->setFocus();
    });
    command(tr("Filter the list"), {Qt::Key_Slash, QKeySequence::Find}, [this] { m_middle->focusFilter(); });
    command(tr("Back to the list"), {Qt::Key_Escape}, [this] {
        m_middle->setFocus();
    })->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    for (const Section section : {Section::Waiting, Section::Answered, Section::Expired, Section::Rules})
        command(tr("Show %1").arg(nameOf(section)), {Qt::Key_1 + int(section)},
                [this, section] { showSection(section); });
}

void ApprovalsView::connectPages()
{
    connect(m_sections, &SectionList::sectionChosen, this, &ApprovalsView::showSection);
    connect(&m_middle->list(), &CardList::chosen, this, &ApprovalsView::showChosen);
    connect(m_middle, &ListPane::logChanged, this, [this] {
        if (m_middle->section() == Section::Answered)
            m_middle->list().chosenId() == 0 ? m_middle->list().step(0) : showChosen();
    });
    connect(&m_approvals.queue(), &ApprovalQueue::changed, this, &ApprovalsView::followApproval);
    connect(&m_approvals.queue(), &ApprovalQueue::decisionChanged, this, &ApprovalsView::reportDelivery);
    connect(m_pausePage, &ApprovalPage::decided, this, [this](ApprovalId id) {
        const CardModel &cards = m_middle->list().cards();
        m_middle->setFocus();
        if (cards.rowOf(id) < 0) {
            m_banner->hide();
            m_middle->list().choose(
                cards.rowCount() == 0 ? 0 : cards.idAt(std::clamp(m_chosenRow, 0, cards.rowCount() - 1)));
        }
    });
    connect(m_pausePage, &ApprovalPage::ruleRequested, this, [this](const ApprovalRule &rule) {
        m_rulePage->propose(rule, m_middle->list().chosenId());
        showPage(m_rulePage);
        m_rulePage->setFocus();
    });
    connect(m_rulePage, &RulePage::saved, this, [this](size_t index) {
        if (m_middle->section() == Section::Rules)
            return m_middle->list().choose(qint64(index) + 1);
        m_banner->present(Icon::CircleCheck, Color::Success,
                          tr("The rule is saved. It decides the requests that come from now on."));
        showChosen();
    });
    connect(m_rulePage, &RulePage::closed, this,
            [this] { m_middle->section() == Section::Rules ? m_middle->list().choose(0) : showChosen(); });
}

void ApprovalsView::watchForStrayTyping()
{
    const auto place = [this] { return std::pair(m_middle->section(), m_middle->list().chosenId()); };
    const auto *typing = new StrayTyping(*this);
    connect(typing, &StrayTyping::lettersBegan, this, [this, place] { m_placeBeforeLetters = place(); });
    connect(typing, &StrayTyping::noticed, this, [this, place] {
        if (place() != m_placeBeforeLetters) {
            showSection(m_placeBeforeLetters.first);
            m_middle->list().choose(m_placeBeforeLetters.second);
        }
        m_banner->present(
            Icon::TriangleAlert, Color::Warning,
            tr("No field has the keyboard, so that typing did nothing. Press %1 to go on, %2 to "
               "give a reason or %3 to edit.")
                .arg(keyName(Qt::Key_Escape), keyName(tr("Ctrl+R")), keyName(tr("Ctrl+E"))));
    });
    connect(typing, &StrayTyping::ended, m_banner, &QWidget::hide);
}

void ApprovalsView::showChosen()
{
    const qint64 id = m_middle->list().chosenId();
    const Section section = m_middle->section();
    const bool isQueue = section == Section::Waiting || section == Section::Expired;
    if (const PendingApproval *pending = isQueue ? m_approvals.queue().find(id) : nullptr;
        pending && pending->isWaiting()) {
        m_chosenRow = m_middle->list().cards().rowOf(id);
        m_pausePage->present(id);
        showPage(m_pausePage);
    } else if (const Decision *decision = section == Section::Answered ? m_middle->decision(id) : nullptr) {
        m_decisionPage->present(*decision);
        showPage(m_decisionPage);
    } else if (section == Section::Rules && id > 0) {
        m_rulePage->present(size_t(id) - 1);
        showPage(m_rulePage);
    } else {
        const bool hasGone = isQueue && id != 0;
        m_nothing->present(hasGone ? Icon::Info : Icon::ShieldAlert, Color::Faint,
                           hasGone ? tr("This request is no longer waiting") : tr("Nothing is chosen"),
                           tr("J and K move through the list, %1 edits and %2 opens the thread.")
                               .arg(keyName(tr("Ctrl+E")), keyName(tr("Ctrl+T"))));
        showPage(m_nothing);
    }
}

void ApprovalsView::showPage(QWidget *page)
{
    // Qt would hand the keyboard to the new page's first control.
    if (page != m_pages->currentWidget() && m_pages->isAncestorOf(QApplication::focusWidget()))
        m_middle->setFocus();
    m_pages->setCurrentWidget(page);
}

// The chosen pause is never swapped for another behind the user's back. Its page only says that it has gone.
void ApprovalsView::followApproval(ApprovalId id)
{
    const bool isQueue = m_middle->section() == Section::Waiting || m_middle->section() == Section::Expired;
    if (!isQueue || m_pages->currentWidget() == m_rulePage)
        return;
    if (const int row = m_middle->list().cards().rowOf(m_middle->list().chosenId()); row >= 0)
        m_chosenRow = row;
    if (id == m_middle->list().chosenId())
        showChosen();
}

void ApprovalsView::reportDelivery(const Decision &decision)
{
    const PendingApproval *chosen = m_approvals.queue().find(m_middle->list().chosenId());
    const bool isNews =
        decision.delivery != DeliveryStage::Elsewhere || (chosen && chosen->threadId == decision.threadId);
    if (isUnderWay(decision.delivery) || decision.delivery == DeliveryStage::Done || !isNews || !isVisible())
        return;
    const Pill state = pillOf(decision.delivery);
    m_banner->present(
        *state.icon, state.hue,
        tr("%1: “%2”. %3").arg(state.text, titleOf(decision), QString::fromStdString(decision.detail)));
}

ThreadKey ApprovalsView::chosenThread()
{
    if (m_pages->currentWidget() == m_pausePage)
        return m_approvals.threadOf(m_middle->list().chosenId());
    if (m_pages->currentWidget() != m_decisionPage)
        return 0;
    const ThreadKey key = m_approvals.threadOf(m_decisionPage->decision());
    if (key == 0)
        m_banner->present(Icon::Info, Color::Warning,
                          tr("The thread has been deleted. Its decisions stay in the log."));
    return key;
}

} // namespace sightglass
