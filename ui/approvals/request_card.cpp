#include "ui/approvals/request_card.h"

#include "core/approvals/visible_text.h"
#include "ui/approvals/parts.h"
#include "ui/requests/code_box.h"
#include "ui/requests/value_editor.h"
#include "ui/widgets/buttons.h"

#include <QLineEdit>

namespace sightglass {
namespace {

using Kind = Choice::Kind;

} // namespace

RequestCard::RequestCard(const Question &question, size_t part, const std::optional<Choice> &start,
                         bool hasExpired)
    : m_offer(hasExpired ? Offer() : offerOf(question, part))
    , m_action(question.actions.empty() ? Question::Action() : question.actions[part])
    , m_modes(new Segments)
    , m_edits(new EditsView)
    , m_reason(new QLineEdit)
{
    const Choice chosen = start.value_or(Choice());
    m_offer.edit = m_offer.edit && m_action.arguments.isObject();
    QBoxLayout *content = column({12, {16, 8, 16, 12}}, {});
    if (!m_action.description.empty() && m_action.description != question.prompt)
        content->addWidget(paragraph(visibleText(m_action.description), Type::Interface, Color::Muted));
    if (QWidget *arguments = makeArguments(question, chosen))
        content->addWidget(arguments);
    content->addWidget(m_edits);

    QBoxLayout *decision = row({8}, {m_modes, Stretch{}});
    content->addLayout(decision);
    m_reason->setAccessibleName(tr("Reason"));
    m_reason->setPlaceholderText(m_offer.takesReason
                                     ? tr("Why not? The agent is told.")
                                     : tr("Why not? This agent takes no reason, so it is only logged."));
    m_reason->setText(QString::fromStdString(chosen.reason));
    content->addWidget(m_reason);
    if (m_offer.respond) {
        const Json value = chosen.kind == Kind::Respond ? chosen.value : blankValueOf(m_offer.response);
        m_response = new ValueEditor({.schema = m_offer.response, .value = value, .name = tr("Answer")});
        decision->addWidget(m_response->switcher());
        content->addWidget(m_response);
        connect(m_response, &ValueEditor::edited, this, &RequestCard::refresh);
    }
    content->insertLayout(0, makeHeader(question));
    setLayout(column({}, {new Card(content)}));

    offerModes(question, start);
    connect(m_modes, &Segments::chosen, this, &RequestCard::refresh);
    connect(m_modes, &Segments::clicked, this, [this](int mode) {
        if (mode != int(Kind::Approve))
            focusEditor();
        else
            setFocus();
    });
    connect(m_reason, &QLineEdit::textChanged, this, &RequestCard::changed);
    refresh();
}

Result<Choice> RequestCard::choice() const
{
    if (m_modes->count() == 0)
        return Choice{Kind::Dismiss};
    if (isRejecting())
        return Choice{.kind = Kind::Reject, .reason = m_reason->text().trimmed().toStdString()};
    const bool responds = m_modes->current() == int(Kind::Respond);
    if (!responds && !m_arguments)
        return Choice();
    const Result<Json> value = (responds ? m_response : m_arguments)->value();
    if (!value)
        return value.error();
    if (responds)
        return Choice{Kind::Respond, *value};
    return m_editCount == 0 && m_offer.approve ? Choice() : Choice{Kind::Edit, *value};
}

bool RequestCard::isRejecting() const
{
    return m_modes->current() == int(Kind::Reject);
}

bool RequestCard::reject()
{
    m_modes->setCurrent(int(Kind::Reject));
    refresh();
    return isRejecting();
}

bool RequestCard::focusEditor()
{
    const auto mode = Kind(m_modes->current());
    QWidget *editor = mode == Kind::Reject  ? static_cast<QWidget *>(m_reason)
                    : mode == Kind::Respond ? m_response
                                            : m_arguments;
    if (editor)
        editor->setFocus(Qt::ShortcutFocusReason);
    return editor != nullptr;
}

QLayout *RequestCard::makeHeader(const Question &question)
{
    const bool isCall = !m_action.name.empty();
    QBoxLayout *header =
        row({8}, {new IconLabel(themedIcon(isCall ? Icon::Wrench : Icon::Message, Color::Tool)),
                  Grow{new Label(isCall ? Type::Code : Type::InterfaceMedium, Color::Text,
                                 isCall ? lineOf(m_action.name) : tr("Question"))}});
    if (question.kind == Question::Kind::Approval && m_action.arguments.isObject()) {
        QAction *rule = makeAction(this, tr("Make a rule"));
        connect(rule, &QAction::triggered, this, &RequestCard::ruleRequested);
        header->addWidget(textButton(rule, ButtonKind::Link));
    }
    if (m_arguments)
        header->addWidget(m_arguments->switcher());
    return header;
}

QWidget *RequestCard::makeArguments(const Question &question, const Choice &start)
{
    QBoxLayout *shown = column({8}, {});
    const auto show = [shown](const Json &value, const QString &name) {
        auto *box = new CodeBox(CodeBox::Use::ShowJson, name);
        box->setJson(value);
        shown->addWidget(box);
    };
    if (m_offer.edit) {
        const Json value = start.kind == Kind::Edit ? start.value : m_action.arguments;
        m_arguments = new ValueEditor({m_offer.arguments, value, m_action.arguments, tr("Arguments")});
        connect(m_arguments, &ValueEditor::edited, this, &RequestCard::refresh);
        shown->addWidget(m_arguments);
    } else if (m_action.arguments.exists()) {
        show(m_action.arguments, tr("Arguments"));
    }
    // A schema that stands in for the details is there to see as the form.
    const bool isOnlyTheSchema =
        m_offer.respond && question.details.size() == 1 && question.details["responseSchema"].exists();
    if (question.details.exists() && !isOnlyTheSchema)
        show(question.details, tr("Details"));
    if (shown->count() > 0)
        return widgetOf(shown);
    delete shown;
    return nullptr;
}

void RequestCard::offerModes(const Question &question, const std::optional<Choice> &start)
{
    const bool isApproval = question.kind == Question::Kind::Approval;
    if (m_offer.approve || m_offer.edit)
        m_modes->add(int(Kind::Approve), isApproval ? tr("Approve") : tr("Yes"));
    if (m_offer.reject)
        m_modes->add(int(Kind::Reject), isApproval || !m_offer.approve ? tr("Reject") : tr("No"));
    if (m_offer.respond)
        m_modes->add(int(Kind::Respond), tr("Respond"));
    const bool wantsWords =
        (!isApproval && !m_offer.response["type"].is("boolean")) || !(m_offer.approve || m_offer.edit);
    m_modes->setCurrent(int(wantsWords ? Kind::Respond : Kind::Approve));
    if (start)
        m_modes->setCurrent(int(start->kind == Kind::Edit ? Kind::Approve : start->kind));
    m_modes->setVisible(m_modes->count() > 1);
}

void RequestCard::refresh()
{
    const auto mode = Kind(m_modes->current());
    m_reason->setVisible(mode == Kind::Reject);
    if (m_response) {
        m_response->setVisible(mode == Kind::Respond);
        m_response->switcher()->setVisible(mode == Kind::Respond && !m_offer.response["type"].is("string"));
    }
    if (m_arguments) {
        const Result<Json> edited = mode == Kind::Approve ? m_arguments->value() : m_action.arguments;
        m_editCount = m_edits->present(m_action.arguments, edited ? *edited : m_action.arguments);
    }
    emit changed();
}

} // namespace sightglass
