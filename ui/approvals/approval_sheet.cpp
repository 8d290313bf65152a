#include "ui/approvals/approval_sheet.h"

#include "core/approvals/declared_secrets.h"
#include "core/inbox/attempt.h"
#include "ui/approvals/parts.h"
#include "ui/approvals/request_card.h"
#include "ui/requests/code_box.h"
#include "ui/requests/document_view.h"
#include "ui/requests/marked_text.h"
#include "ui/theme/wording.h"

namespace sightglass {
namespace {

Pill statusOf(const PendingApproval &pending, double now)
{
    if (pending.hasExpired(now))
        return {ApprovalSheet::tr("Expired"), Color::Danger, Icon::Clock};
    if (pending.delivery() != DeliveryStage::None)
        return pillOf(pending.delivery());
    if (pending.questions.front().kind == Question::Kind::Breakpoint)
        return {ApprovalSheet::tr("Paused"), Color::Warning, Icon::Pause};
    const bool isApproval = pending.questions.front().kind == Question::Kind::Approval;
    return {isApproval ? ApprovalSheet::tr("Needs approval") : ApprovalSheet::tr("Needs an answer"),
            Color::Warning, Icon::ShieldAlert};
}

/// Which of several requests a response is for.
QString responseCaption(const Question &question)
{
    QStringList tools;
    for (const Question::Action &action : question.actions)
        tools << lineOf(action.name);
    const QString subject = tools.isEmpty() ? lineOf(question.prompt) : tools.join(", ");
    return ApprovalSheet::tr("To %1").arg(subject.isEmpty() ? lineOf(question.id)
                                                            : subject + " · " + lineOf(question.id));
}

QWidget *notice(const QString &text, const Pill &look)
{
    return new Card(row({10, {14, 10, 14, 10}}, {new IconLabel(themedIcon(*look.icon, look.hue)),
                                                 Grow{paragraph(text, Type::Interface, look.hue)}}));
}

Result<Answer> answerFrom(const Question &question, std::span<RequestCard *const> cards)
{
    std::vector<Choice> choices;
    for (const RequestCard *card : cards) {
        const Result<Choice> choice = card->choice();
        if (!choice)
            return choice.error();
        choices.push_back(*choice);
    }
    return answerOf(question, choices);
}

Json obscuredResponseFor(const Question &question, const Answer &answer)
{
    return replaceDeclaredSecrets(responseFor(question, answer),
                                  JsonSchema(question.interrupt["responseSchema"]),
                                  [](const std::string &, const Json &) { return Json("••••••••"); });
}

} // namespace

ApprovalSheet::ApprovalSheet(PendingApproval pending, const Draft &draft, std::span<const Denial> denials,
                             double now)
    : m_pending(std::move(pending))
{
    QBoxLayout *sheet = column({16, {0, 24, 0, 24}}, {makeTitle(now)});
    setLayout(sheet);
    if (const QString warning = warningAbout(m_pending); !warning.isEmpty())
        sheet->addWidget(notice(warning, pillOf(m_pending.delivery())));
    else if (!m_pending.ruleNote.empty())
        sheet->addWidget(
            notice(QString::fromStdString(m_pending.ruleNote), {{}, Color::Warning, Icon::Info}));
    addCards(*sheet, draft, denials, now);
    if (!m_pending.steps.empty())
        sheet->addLayout(makeSteps());

    const bool isOne = m_pending.questions.size() == 1;
    QBoxLayout *responses = column({8}, {heading(isOne ? tr("Response that will be sent")
                                                       : tr("Responses that will be sent together"))});
    for (const Question &question : m_pending.questions) {
        if (!isOne)
            responses->addWidget(new Label(Type::Data, Color::Faint, responseCaption(question)));
        responses->addWidget(m_responses.emplace_back(new CodeBox(CodeBox::Use::ShowJson, tr("Response"))));
    }
    sheet->addLayout(responses);
    sheet->addStretch(1);
    refresh();
}

Draft ApprovalSheet::draft() const
{
    Draft draft;
    for (const RequestCard *card : m_cards)
        draft.push_back(card->draft());
    return draft;
}

QLayout *ApprovalSheet::makeTitle(double now) const
{
    QStringList facts{tr("Asked at %1").arg(momentText(m_pending.askedAt))};
    if (const double deadline = m_pending.deadlineAfter(now); deadline > 0)
        facts << tr("expires at %1").arg(momentText(deadline));
    if (m_pending.runNumber == 0)
        facts << tr("started by another client");
    facts << (m_pending.hasExpired(now) ? tr("it can only be dismissed now")
                                        : tr("the run is paused until you answer"));
    auto *pill = new PillLabel;
    QBoxLayout *title =
        row({12}, {new Label(Type::PageTitle, Color::Text, titleOf(m_pending)), pill, Stretch{}});
    // A label without a parent would open as a window.
    QWidget *line = widgetOf(title);
    pill->setPill(statusOf(m_pending, now));
    return column({4}, {line, paragraph(facts.join("  ·  "), Type::Secondary, Color::Faint)});
}

QLayout *ApprovalSheet::makeSteps() const
{
    constexpr int nameWidth = 110;
    QBoxLayout *steps = column({8}, {heading(tr("What led here"))});
    for (const PendingApproval::Step &step : m_pending.steps) {
        const bool isTool = step.kind == PendingApproval::Step::Kind::Tool;
        const bool isUser = step.kind == PendingApproval::Step::Kind::User;
        auto *name = new Label(isTool ? Type::Data : Type::InterfaceMedium, Color::Text,
                               isTool   ? lineOf(step.tool)
                               : isUser ? tr("User")
                                        : m_pending.agentName);
        followTheme(name, [name] { name->setFixedWidth(theme().px(nameWidth)); });
        const QIcon icon =
            isTool ? themedIcon(Icon::Wrench, Color::Tool) : themedIcon(isUser ? Icon::Message : Icon::Bot);
        const auto blocks = [isTool, text = step.text](bool) {
            return isTool ? std::vector{markedBlock(text)} : markedMarkdown(text);
        };
        steps->addLayout(row(
            {10},
            {column({}, {row({10}, {new IconLabel(icon), name}), Stretch{}}),
             Grow{widgetOf(column({}, {new DocumentView(name->text(), blocks,
                                                        isTool ? Type::Data : Type::Interface, Color::Muted),
                                       Stretch{}}))},
             column({},
                    {new Label(Type::Secondary, Color::Faint, step.at > 0 ? momentText(step.at) : QString()),
                     Stretch{}})}));
    }
    return steps;
}

void ApprovalSheet::addCards(QBoxLayout &sheet, const Draft &draft, std::span<const Denial> denials,
                             double now)
{
    for (const Question &question : m_pending.questions) {
        // A title has room for a short prompt only, and none for a link or other markup.
        constexpr size_t longestHeading = 40;
        if (m_pending.questions.size() > 1 || question.prompt.size() > longestHeading
            || lineOfMarkdown(question.prompt) != lineOf(question.prompt)) {
            const auto blocks = [prompt = question.prompt](bool) { return markedMarkdown(prompt); };
            sheet.addWidget(new DocumentView(tr("Request"), blocks, Type::Prose));
        }
        if (question.hasExpired(now) && !m_pending.hasExpired(now))
            sheet.addWidget(notice(tr("This request has expired, and will be dismissed."),
                                   {{}, Color::Danger, Icon::Clock}));
        for (size_t part = 0; part < partCountOf(question); ++part) {
            for (const Denial &denial : denials) {
                if (denial.questionId == question.id && denial.part == part)
                    sheet.addWidget(notice(denialText(denial.rule), {{}, Color::Danger, Icon::ListChecks}));
            }
            const size_t index = m_cards.size();
            auto *card = new RequestCard(question, part, index < draft.size() ? draft[index] : std::nullopt,
                                         question.hasExpired(now));
            sheet.addWidget(m_cards.emplace_back(card));
            connect(card, &RequestCard::changed, this, &ApprovalSheet::refresh);
            connect(card, &RequestCard::ruleRequested, this, [this, &question, part] {
                emit ruleRequested(ruleFor(m_pending.scope, question.actions[part]));
            });
        }
    }
}

void ApprovalSheet::refresh()
{
    m_answers = std::vector<Answer>();
    std::span<RequestCard *const> cards = m_cards;
    for (size_t index = 0; index < m_pending.questions.size(); ++index) {
        const Question &question = m_pending.questions[index];
        const Result<Answer> answer = answerFrom(question, cards.first(partCountOf(question)));
        cards = cards.subspan(partCountOf(question));
        m_responses[index]->setJson(answer ? obscuredResponseFor(question, *answer) : Json());
        m_responses[index]->setPlaceholderText(answer ? tr("The request is cancelled without an answer.")
                                                      : QString::fromStdString(answer.error().message));
        if (m_answers && answer)
            m_answers->push_back(*answer);
        else if (m_answers)
            m_answers = answer.error();
    }
    emit changed();
}

} // namespace sightglass
