#include "ui/approvals/request_card.h"

#include "core/approvals/difference.h"
#include "ui/approvals/parts.h"
#include "ui/requests/call_blocks.h"
#include "ui/requests/call_heading.h"
#include "ui/requests/document_view.h"
#include "ui/requests/value_editor.h"
#include "ui/widgets/buttons.h"

#include <QLineEdit>

namespace sightglass {
namespace {

using Kind = Choice::Kind;

} // namespace

RequestCard::RequestCard(const Question &question, size_t part, const std::optional<Choice> &start,
                         bool hasExpired)
    : m_questionId(question.id)
    , m_offer(hasExpired ? Offer() : offerOf(question, part))
    , m_action(question.actions.empty() ? Question::Action() : question.actions[part])
    , m_request(new DocumentView(
          tr("Request"),
          [question, part](bool showsAll) { return partBlocks(question, part, {linesOnAPage, showsAll}); }))
    , m_modes(new Segments)
    , m_edits(new DocumentView(tr("Edits")))
    , m_reason(new QLineEdit)
{
    m_offer.edit = m_offer.edit && m_action.arguments.isObject();
    QBoxLayout *content = column({12, {16, 8, 16, 12}}, {makeHeader(question), m_request});
    setLayout(column({}, {new Card(content)}));
    addEditors(question, part, start.value_or(Choice()), *content);
    offerModes(question, start);

    connect(m_modes, &Segments::chosen, this, &RequestCard::refresh);
    connect(m_modes, &Segments::clicked, this, [this] {
        if (mode() == Kind::Approve || m_offer.goOn)
            setFocus();
        else
            focusEditor();
    });
    connect(m_reason, &QLineEdit::textChanged, this, &RequestCard::refresh);
    refresh();
}

Result<Choice> RequestCard::choice() const
{
    if (mode() == Kind::Reject)
        return Choice{.kind = Kind::Reject, .reason = m_reason->text().trimmed().toStdString()};
    if (mode() != Kind::Edit && mode() != Kind::Respond)
        return Choice{mode()};
    const Result<Json> value = (mode() == Kind::Respond ? m_response : m_arguments)->value();
    if (!value)
        return value.error();
    return mode() == Kind::Edit && m_editCount == 0 && m_offer.approve ? Choice() : Choice{mode(), *value};
}

bool RequestCard::reject()
{
    m_modes->setCurrent(int(Kind::Reject));
    refresh();
    return isRejecting();
}

bool RequestCard::focusEditor()
{
    if (mode() == Kind::Approve && m_arguments) {
        m_modes->setCurrent(int(Kind::Edit));
        refresh();
    }
    QWidget *editor = mode() == Kind::Reject  ? static_cast<QWidget *>(m_reason)
                    : mode() == Kind::Respond ? m_response
                                              : m_arguments;
    if (!editor)
        return false;
    editor->setFocus(Qt::OtherFocusReason);
    emit editorFocused(focusWidget());
    return true;
}

void RequestCard::showAll()
{
    m_request->setShowsAll(true);
}

Kind RequestCard::mode() const
{
    return m_modes->count() == 0 ? Kind::Dismiss : Kind(m_modes->current());
}

QLayout *RequestCard::makeHeader(const Question &question)
{
    const bool isCall = !m_action.name.empty();
    const CallHeading call = headingOf(m_action.name, m_action.facts);
    QBoxLayout *header =
        row({8}, {new IconLabel(themedIcon(isCall         ? call.icon
                                           : m_offer.goOn ? Icon::Pause
                                                          : Icon::Message,
                                           Color::Tool)),
                  new Label(isCall && call.verbIsName ? Type::Code : Type::InterfaceMedium, Color::Text,
                            isCall         ? call.verb
                            : m_offer.goOn ? tr("Breakpoint")
                                           : tr("Question")),
                  Grow{new Label(Type::Code, Color::Muted, call.subject)}});
    if (question.kind == Question::Kind::Approval && m_action.arguments.isObject()) {
        QAction *rule = makeAction(this, tr("Make a rule"));
        connect(rule, &QAction::triggered, this, &RequestCard::ruleRequested);
        header->addWidget(textButton(rule, ButtonKind::Link));
    }
    return header;
}

void RequestCard::addEditors(const Question &question, size_t part, const Choice &start, QBoxLayout &content)
{
    QBoxLayout *decision = row({8}, {m_modes, Stretch{}});
    content.addLayout(decision);
    if (m_offer.edit) {
        const Json value = start.kind == Kind::Edit ? start.value : m_action.arguments;
        m_arguments = new ValueEditor({m_offer.arguments, value, m_action.arguments, tr("Arguments")});
    }
    if (m_offer.respond)
        m_response =
            ValueEditor::forAnswerTo(question, part, start.kind == Kind::Respond ? start.value : Json());
    for (ValueEditor *editor : {m_arguments, m_response}) {
        if (!editor)
            continue;
        decision->addWidget(editor->switcher());
        content.addWidget(editor);
        connect(editor, &ValueEditor::edited, this, &RequestCard::refresh);
    }
    content.addWidget(m_edits);

    m_reason->setAccessibleName(tr("Reason"));
    m_reason->setPlaceholderText(m_offer.takesReason
                                     ? tr("Why not? The agent is told.")
                                     : tr("Why not? This agent takes no reason, so it is only logged."));
    m_reason->setText(QString::fromStdString(start.reason));
    content.addWidget(m_reason);
}

void RequestCard::offerModes(const Question &question, const std::optional<Choice> &start)
{
    const std::tuple<bool, Kind, QString> modes[] = {
        {m_offer.approve, Kind::Approve, tr("Approve")}, {m_offer.edit, Kind::Edit, tr("Edit")},
        {m_offer.reject, Kind::Reject, tr("Reject")},    {m_offer.respond, Kind::Respond, tr("Answer")},
        {m_offer.goOn, Kind::Continue, tr("Continue")},  {m_offer.goOn, Kind::Step, tr("Step")}};
    for (const auto &[isOffered, kind, text] : modes) {
        if (isOffered)
            m_modes->add(int(kind), text);
    }
    const bool isYesOrNo =
        question.kind == Question::Kind::Approval || m_offer.response["type"].is("boolean");
    if (!isYesOrNo || !(m_offer.approve || m_offer.edit))
        m_modes->setCurrent(int(Kind::Respond));
    if (start)
        m_modes->setCurrent(int(start->kind));
    m_modes->setVisible(m_modes->count() > 1);
}

void RequestCard::refresh()
{
    m_reason->setVisible(mode() == Kind::Reject);
    if (m_response) {
        m_response->setVisible(mode() == Kind::Respond);
        m_response->switcher()->setVisible(mode() == Kind::Respond && !m_offer.response["type"].is("string"));
    }
    if (m_arguments) {
        m_arguments->setVisible(mode() == Kind::Edit);
        m_arguments->switcher()->setVisible(mode() == Kind::Edit);
        if (const Result<Json> edited = mode() == Kind::Edit ? m_arguments->value() : m_action.arguments) {
            m_editCount = editsBetween(m_action.arguments, *edited).size();
            m_edits->setSource([this, after = *edited](bool showsAll) {
                return editBlocks(m_action.name, m_action.arguments, after, {linesOnAPage, showsAll});
            });
        }
    }
    if (const Result<Choice> current = choice())
        m_draft = *current;
    emit changed();
}

} // namespace sightglass
