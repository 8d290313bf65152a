#include "ui/approvals/approval_page.h"

#include "core/inbox/approval_service.h"
#include "core/journal/clock.h"
#include "ui/approvals/parts.h"
#include "ui/approvals/request_card.h"
#include "ui/requests/decision_guard.h"
#include "ui/requests/review.h"
#include "ui/theme/wording.h"
#include "ui/widgets/buttons.h"

#include <QCheckBox>

namespace sightglass {
namespace {

bool holdsTheSame(const PendingApproval &one, const PendingApproval &other)
{
    return std::ranges::equal(one.held, other.held, [](const Answer &mine, const Answer &theirs) {
        return mine.questionId == theirs.questionId && mine.kind == theirs.kind && mine.text == theirs.text;
    });
}

/// Puts the choices that `answers` make in their places.
void overlay(Draft &draft, const PendingApproval &pending, const std::vector<Answer> &answers)
{
    size_t first = 0;
    for (const Question &question : pending.questions) {
        if (const auto answer = std::ranges::find(answers, question.id, &Answer::questionId);
            answer != answers.end())
            std::ranges::copy(choicesIn(question, *answer), draft.begin() + std::ptrdiff_t(first));
        first += partCountOf(question);
    }
}

} // namespace

ApprovalPage::ApprovalPage(ApprovalService &approvals, const QList<QAction *> &headerActions)
    : DetailPage(headerActions)
    , m_approvals(approvals)
    , m_guard(new DecisionGuard(this))
    , m_send(makeAction(this, tr("Approve"), tr("Ctrl+Return")))
    , m_reject(makeAction(this, tr("Reject"), tr("Ctrl+R")))
    , m_rejectButton(textButton(m_reject, ButtonKind::Danger))
    , m_overrule(new QCheckBox(tr("Overrule the rule")))
{
    m_send->setShortcuts({m_send->shortcut(), tr("Ctrl+Enter")});
    QToolButton *sendButton = textButton(m_send, ButtonKind::Primary);
    setKeyHint(sendButton, keysText(m_send));
    setKeyHint(m_rejectButton, keysText(m_reject));
    m_status->setObjectName("decisionStatus");
    setBar(row({8, {24, 14, 24, 14}}, {Grow{m_status}, m_overrule, m_rejectButton, sendButton}));

    // A click leaves the focus where it was, so that no later space changes it.
    m_overrule->setFocusPolicy(Qt::TabFocus);
    m_guard->watch(m_overrule);
    m_guard->watch(sendButton);
    connect(m_guard, &DecisionGuard::armedChanged, this, &ApprovalPage::refreshBar);
    connect(m_overrule, &QCheckBox::clicked, this, &ApprovalPage::refreshBar);
    connect(m_send, &QAction::triggered, this, &ApprovalPage::send);
    connect(m_reject, &QAction::triggered, this, &ApprovalPage::reject);
    connect(&approvals.queue(), &ApprovalQueue::changed, this, &ApprovalPage::follow);
    connect(&approvals, &ApprovalService::rulesChanged, this,
            [this] { follow(m_sheet ? m_sheet->pending().id : 0); });
    refreshBar();
}

void ApprovalPage::present(ApprovalId id)
{
    if (m_sheet && m_sheet->pending().id == id)
        return follow(id);
    build(*m_approvals.queue().find(id));
}

void ApprovalPage::focusEditor()
{
    for (RequestCard *card : m_sheet->cards()) {
        if (card->focusEditor())
            return;
    }
}

void ApprovalPage::review(const Review &review)
{
    RequestCard *first = nullptr;
    for (RequestCard *card : m_sheet->cards()) {
        if (card->questionId() == review.questionId) {
            card->showAll();
            first = first ? first : card;
        }
    }
    if (first && !(review.startsEditing && first->focusEditor()) && first != m_sheet->cards().front())
        scrollTo(first);
}

void ApprovalPage::showEvent(QShowEvent *)
{
    m_guard->restart();
}

void ApprovalPage::hideEvent(QHideEvent *)
{
    m_send->setEnabled(false);
    m_reject->setEnabled(false);
}

// What a rule would deny starts out refused, also where a person has to decide the rest.
Draft ApprovalPage::startingDraft(const PendingApproval &pending) const
{
    const std::vector<Denial> denials = m_approvals.denials(pending.id);
    Draft draft;
    for (const Question &question : pending.questions) {
        for (size_t part = 0; part < partCountOf(question); ++part) {
            const bool isDenied = std::ranges::any_of(denials, [&](const Denial &denial) {
                return denial.questionId == question.id && denial.part == part;
            });
            draft.push_back(
                isDenied && offerOf(question, part).reject
                    ? std::optional(Choice{.kind = Choice::Kind::Reject, .reason = reasonOfDenial})
                    : std::nullopt);
        }
    }
    overlay(draft, pending, pending.answers);
    if (pending.draft.size() == draft.size())
        draft = pending.draft;
    overlay(draft, pending, pending.held);
    return draft;
}

void ApprovalPage::build(const PendingApproval &pending)
{
    const double now = currentTime();
    m_deadline = pending.deadlineAfter(now);
    if (m_sheet)
        m_sheet->disconnect(this);
    // Qt would hand the keyboard to some other control, where what is still being typed would act.
    if (isAncestorOf(QApplication::focusWidget()))
        setFocus();
    m_denials = m_approvals.denials(pending.id);
    m_obstacles.clear();
    m_sheet = new ApprovalSheet(pending, startingDraft(pending), m_denials, now);
    for (const RequestCard *card : m_sheet->cards())
        connect(card, &RequestCard::editorFocused, this, &ApprovalPage::scrollTo);
    connect(m_sheet, &ApprovalSheet::ruleRequested, this, &ApprovalPage::ruleRequested);
    connect(m_sheet, &ApprovalSheet::changed, this, [this] {
        m_approvals.keepDraft(m_sheet->pending().id, m_sheet->draft());
        refreshBar();
    });
    setTrail(pending.agentName, lineOf(pending.threadTitle));
    setContent(m_sheet);
    m_guard->restart();
}

void ApprovalPage::follow(ApprovalId id)
{
    const PendingApproval *pending = m_approvals.queue().find(id);
    if (!pending || !pending->isWaiting() || !m_sheet || m_sheet->pending().id != id)
        return refreshBar();
    const PendingApproval &shown = m_sheet->pending();
    if (shown.questions == pending->questions && shown.decisions == pending->decisions
        && shown.ruleNote == pending->ruleNote && holdsTheSame(shown, *pending)
        && m_denials == m_approvals.denials(id) && m_deadline == pending->deadlineAfter(currentTime()))
        return refreshBar();
    build(*pending);
}

void ApprovalPage::refreshBar()
{
    const PendingApproval *pending = m_sheet ? m_approvals.queue().find(m_sheet->pending().id) : nullptr;
    const bool isInFront = pending && pending->isWaiting() && isVisible();
    const bool hasAnswers = isInFront && m_sheet->answers();
    const std::vector<Denial> obstacles =
        hasAnswers ? m_approvals.denialsAgainst(pending->id, *m_sheet->answers()) : std::vector<Denial>();
    if (std::exchange(m_obstacles, obstacles) != obstacles)
        m_overrule->setChecked(false);
    m_overrule->setVisible(!obstacles.empty());
    m_send->setEnabled(hasAnswers && m_guard->isArmed() && (obstacles.empty() || m_overrule->isChecked()));
    m_reject->setEnabled(isInFront);
    if (!pending)
        return;
    const std::vector<RequestCard *> &cards = m_sheet->cards();
    m_reject->setText(cards.size() > 1 ? tr("Reject all") : tr("Reject"));
    m_rejectButton->setVisible(std::ranges::any_of(
        cards, [](const RequestCard *card) { return card->canReject() && !card->isRejecting(); }));
    m_send->setText(sendText());
    refreshStatus();
}

void ApprovalPage::refreshStatus()
{
    qint64 edits = 0;
    for (const RequestCard *card : m_sheet->cards())
        edits += qint64(card->editCount());
    const auto &answers = m_sheet->answers();
    m_status->setColor(answers && m_obstacles.empty() ? Color::Muted : Color::Danger);
    m_status->setText(!answers               ? QString::fromStdString(answers.error().message)
                      : !m_obstacles.empty() ? denialText(m_obstacles.front().rule)
                      : edits > 0            ? tr("%1 edited").arg(countText(edits, Noun::Argument))
                                             : QString());
}

QString ApprovalPage::sendText() const
{
    const Draft draft = m_sheet->draft();
    const auto countOf = [&](Choice::Kind kind) {
        return size_t(std::ranges::count_if(
            draft, [kind](const auto &choice) { return choice && choice->kind == kind; }));
    };
    if (countOf(Choice::Kind::Dismiss) == draft.size())
        return tr("Dismiss");
    if (const DeliveryStage last = m_sheet->pending().delivery();
        last == DeliveryStage::Unknown || last == DeliveryStage::Failed)
        return tr("Send again");
    if (countOf(Choice::Kind::Continue) == draft.size())
        return tr("Continue");
    if (countOf(Choice::Kind::Step) == draft.size())
        return tr("Step");
    if (countOf(Choice::Kind::Approve) == draft.size())
        return draft.size() == 1 ? tr("Approve") : tr("Approve all %1").arg(draft.size());
    if (countOf(Choice::Kind::Reject) == draft.size())
        return tr("Send rejection");
    if (draft.size() > 1)
        return tr("Send %1 answers").arg(draft.size());
    return countOf(Choice::Kind::Edit) == 1 ? tr("Approve with edits") : tr("Send answer");
}

// This sends nothing yet, so that a reason can be given and the response be read first.
void ApprovalPage::reject()
{
    RequestCard *first = nullptr;
    for (RequestCard *card : m_sheet->cards()) {
        if (card->reject() && !first)
            first = card;
    }
    if (first)
        first->focusEditor();
}

void ApprovalPage::send()
{
    const ApprovalId id = m_sheet->pending().id;
    const std::vector<Answer> answers = *m_sheet->answers();
    for (const Denial &denial : std::vector(m_obstacles))
        m_approvals.overrule(id, denial);
    if (const Result<> sent = m_approvals.decide(id, answers); !sent) {
        m_status->setColor(Color::Danger);
        m_status->setText(QString::fromStdString(sent.error().message));
        return;
    }
    m_guard->restart();
    emit decided(id);
}

} // namespace sightglass
