#include "ui/approvals/pause_page.h"

#include "core/desk/desk.h"
#include "core/net/http_stream.h"
#include "ui/approvals/parts.h"
#include "ui/approvals/request_card.h"
#include "ui/requests/decision_guard.h"
#include "ui/requests/review.h"
#include "ui/theme/wording.h"
#include "ui/widgets/buttons.h"

#include <QCheckBox>

namespace sightglass {
namespace {

bool holdsTheSame(const Pause &one, const Pause &other)
{
    return std::ranges::equal(one.held, other.held, [](const Answer &mine, const Answer &theirs) {
        return mine.questionId == theirs.questionId && mine.kind == theirs.kind && mine.text == theirs.text;
    });
}

/// Puts the choices that `answers` make in their places.
void overlay(Draft &draft, const Pause &pause, const std::vector<Answer> &answers)
{
    size_t first = 0;
    for (const Question &question : pause.questions) {
        if (const auto answer = std::ranges::find(answers, question.id, &Answer::questionId);
            answer != answers.end())
            std::ranges::copy(choicesIn(question, *answer), draft.begin() + std::ptrdiff_t(first));
        first += partCountOf(question);
    }
}

} // namespace

PausePage::PausePage(Desk &desk, const QList<QAction *> &headerActions)
    : DetailPage(headerActions)
    , m_desk(desk)
    , m_guard(new DecisionGuard(this))
    , m_send(makeAction(this, tr("Approve"), tr("Ctrl+Return")))
    , m_reject(makeAction(this, tr("Reject"), tr("Ctrl+R")))
    , m_rejectButton(textButton(m_reject, ButtonKind::Danger))
    , m_overrule(new QCheckBox(tr("Overrule the rule")))
{
    m_send->setShortcuts({m_send->shortcut(), tr("Ctrl+Enter")});
    QToolButton *sendButton = textButton(m_send, ButtonKind::Primary);
    setKeyHint(sendButton, tr("Ctrl Enter"));
    setKeyHint(m_rejectButton, keysText(m_reject));
    m_status->setObjectName("decisionStatus");
    setBar(row({8, {24, 14, 24, 14}}, {Grow{m_status}, m_overrule, m_rejectButton, sendButton}));

    // A click leaves the focus where it was, so that no later space changes it.
    m_overrule->setFocusPolicy(Qt::TabFocus);
    m_guard->watch(m_overrule);
    m_guard->watch(sendButton);
    connect(m_guard, &DecisionGuard::armedChanged, this, &PausePage::refreshBar);
    connect(m_overrule, &QCheckBox::clicked, this, &PausePage::refreshBar);
    connect(m_send, &QAction::triggered, this, &PausePage::send);
    connect(m_reject, &QAction::triggered, this, &PausePage::reject);
    connect(&desk.queue(), &PauseQueue::changed, this, &PausePage::follow);
    connect(&desk, &Desk::rulesChanged, this, [this] { follow(m_sheet ? m_sheet->pause().id : 0); });
    refreshBar();
}

void PausePage::present(PauseId id)
{
    if (m_sheet && m_sheet->pause().id == id)
        return follow(id);
    build(*m_desk.queue().find(id));
}

void PausePage::focusEditor()
{
    for (RequestCard *card : m_sheet->cards()) {
        if (card->focusEditor())
            return;
    }
}

void PausePage::review(const Review &review)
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

void PausePage::showEvent(QShowEvent *)
{
    m_guard->restart();
}

void PausePage::hideEvent(QHideEvent *)
{
    m_send->setEnabled(false);
    m_reject->setEnabled(false);
}

// What a rule would deny starts out refused, also where a person has to decide the rest.
Draft PausePage::startingDraft(const Pause &pause) const
{
    const std::vector<Denial> denials = m_desk.denials(pause.id);
    Draft draft;
    for (const Question &question : pause.questions) {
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
    overlay(draft, pause, pause.answers);
    if (pause.draft.size() == draft.size())
        draft = pause.draft;
    overlay(draft, pause, pause.held);
    return draft;
}

void PausePage::build(const Pause &pause)
{
    const double now = currentTime();
    m_deadline = pause.deadlineAfter(now);
    if (m_sheet)
        m_sheet->disconnect(this);
    // Qt would hand the keyboard to some other control, where what is still being typed would act.
    if (isAncestorOf(QApplication::focusWidget()))
        setFocus();
    m_denials = m_desk.denials(pause.id);
    m_obstacles.clear();
    m_sheet = new PauseSheet(pause, startingDraft(pause), m_denials, now);
    for (const RequestCard *card : m_sheet->cards())
        connect(card, &RequestCard::editorFocused, this, &PausePage::scrollTo);
    connect(m_sheet, &PauseSheet::ruleRequested, this, &PausePage::ruleRequested);
    connect(m_sheet, &PauseSheet::changed, this, [this] {
        m_desk.keepDraft(m_sheet->pause().id, m_sheet->draft());
        refreshBar();
    });
    setTrail(pause.agentName, lineOf(pause.threadTitle));
    setContent(m_sheet);
    m_guard->restart();
}

void PausePage::follow(PauseId id)
{
    const Pause *pause = m_desk.queue().find(id);
    if (!pause || !pause->isWaiting() || !m_sheet || m_sheet->pause().id != id)
        return refreshBar();
    const Pause &shown = m_sheet->pause();
    if (shown.questions == pause->questions && shown.decisions == pause->decisions
        && shown.ruleNote == pause->ruleNote && holdsTheSame(shown, *pause) && m_denials == m_desk.denials(id)
        && m_deadline == pause->deadlineAfter(currentTime()))
        return refreshBar();
    build(*pause);
}

void PausePage::refreshBar()
{
    const Pause *pause = m_sheet ? m_desk.queue().find(m_sheet->pause().id) : nullptr;
    const bool isInFront = pause && pause->isWaiting() && isVisible();
    const bool hasAnswers = isInFront && m_sheet->answers();
    const std::vector<Denial> obstacles =
        hasAnswers ? m_desk.denialsAgainst(pause->id, *m_sheet->answers()) : std::vector<Denial>();
    if (std::exchange(m_obstacles, obstacles) != obstacles)
        m_overrule->setChecked(false);
    m_overrule->setVisible(!obstacles.empty());
    m_send->setEnabled(hasAnswers && m_guard->isArmed() && (obstacles.empty() || m_overrule->isChecked()));
    m_reject->setEnabled(isInFront);
    if (!pause)
        return;
    const std::vector<RequestCard *> &cards = m_sheet->cards();
    m_reject->setText(cards.size() > 1 ? tr("Reject all") : tr("Reject"));
    m_rejectButton->setVisible(std::ranges::any_of(
        cards, [](const RequestCard *card) { return card->canReject() && !card->isRejecting(); }));
    m_send->setText(sendText());
    refreshStatus();
}

void PausePage::refreshStatus()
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

QString PausePage::sendText() const
{
    const Draft draft = m_sheet->draft();
    const auto countOf = [&](Choice::Kind kind) {
        return size_t(std::ranges::count_if(
            draft, [kind](const auto &choice) { return choice && choice->kind == kind; }));
    };
    if (countOf(Choice::Kind::Dismiss) == draft.size())
        return tr("Dismiss");
    if (const DeliveryStage last = m_sheet->pause().delivery();
        last == DeliveryStage::Unknown || last == DeliveryStage::Failed)
        return tr("Send again");
    if (countOf(Choice::Kind::Approve) == draft.size())
        return draft.size() == 1 ? tr("Approve") : tr("Approve all %1").arg(draft.size());
    if (countOf(Choice::Kind::Reject) == draft.size())
        return tr("Send rejection");
    if (draft.size() > 1)
        return tr("Send %1 answers").arg(draft.size());
    return countOf(Choice::Kind::Edit) == 1 ? tr("Approve with edits") : tr("Send answer");
}

// This sends nothing yet, so that a reason can be given and the response be read first.
void PausePage::reject()
{
    RequestCard *first = nullptr;
    for (RequestCard *card : m_sheet->cards()) {
        if (card->reject() && !first)
            first = card;
    }
    if (first)
        first->focusEditor();
}

void PausePage::send()
{
    const PauseId id = m_sheet->pause().id;
    const std::vector<Answer> answers = *m_sheet->answers();
    for (const Denial &denial : std::vector(m_obstacles))
        m_desk.overrule(id, denial);
    if (const Result<> sent = m_desk.decide(id, answers); !sent) {
        m_status->setColor(Color::Danger);
        m_status->setText(QString::fromStdString(sent.error().message));
        return;
    }
    m_guard->restart();
    emit decided(id);
}

} // namespace sightglass
