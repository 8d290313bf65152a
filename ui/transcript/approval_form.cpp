#include "ui/transcript/approval_form.h"

#include "core/approvals/choice.h"
#include "core/approvals/declared_secrets.h"
#include "core/approvals/options.h"
#include "ui/requests/decision_guard.h"
#include "ui/requests/text_labels.h"
#include "ui/requests/value_editor.h"
#include "ui/theme/button_kind.h"
#include "ui/theme/wording.h"
#include "ui/transcript/outline.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QPainter>
#include <QPlainTextEdit>
#include <QPushButton>

namespace sightglass {
namespace {

QString placeholderFor(Question::Kind kind)
{
    if (kind == Question::Kind::ToolResult)
        return ApprovalForm::tr("The tool's result, as text or JSON");
    return kind == Question::Kind::Input
             ? ApprovalForm::tr("Your answer, as text or JSON")
             : ApprovalForm::tr("A reason to reject, or an answer as text or JSON");
}

/// Whether an answer has more shape than words, or a yes or no, can give it.
bool needsAForm(const Question &question)
{
    const Offer offer = offerOf(question, 0);
    const JsonSchema schema = offer.response.flattened();
    const bool isPlain = schema["type"].is("boolean")
                      || (schema["type"].is("string") && !schema["enum"].exists() && !declaresSecret(schema));
    return offer.respond && (offer.response.exists() ? !isPlain : !optionsOf(question).empty());
}

void ensureKind(QPushButton *button, ButtonKind kind)
{
    if (buttonKind(button) != kind)
        setButtonKind(button, kind);
}

} // namespace

ApprovalForm::ApprovalForm(Question question, RowState &state, DecisionGuard &guard, QWidget *parent)
    : QWidget(parent)
    , m_question(std::move(question))
    , m_state(state)
    , m_guard(guard)
    , m_field(makeField())
    , m_error(new Label(Type::Interface, Color::Danger, {}, Label::Overflow::Wrap))
    , m_write(new QPushButton(tr("Write an answer…")))
    , m_open(new QPushButton)
    , m_dismiss(addButton(tr("Dismiss"), Answer::Kind::Dismiss))
    , m_reject(addButton(tr("Reject"), Answer::Kind::Reject))
    , m_approve(addButton(tr("Approve"), Answer::Kind::Approve))
    , m_step(addButton(tr("Step"), Answer::Kind::Step))
    , m_continue(addButton(tr("Continue"), Answer::Kind::Continue))
    , m_respond(
          addButton(m_question.kind == Question::Kind::ToolResult ? tr("Send result") : tr("Send answer"),
                    Answer::Kind::Respond))
    , m_review(new QPushButton)
{
    const Offer offer = offerOf(m_question, 0);
    const bool canEdit = offer.goOn || (offer.edit && m_question.actions.front().arguments.isObject());
    m_open->setText(offer.goOn ? tr("Edit state…") : canEdit ? tr("Edit…") : tr("Open in Approvals"));
    setCursor(Qt::ArrowCursor);
    setButtonKind(m_write, ButtonKind::Quiet);
    setButtonKind(m_open, ButtonKind::Quiet);
    setButtonKind(m_reject, ButtonKind::Danger);
    setButtonKind(m_step, ButtonKind::Outlined);
    setButtonKind(m_continue, ButtonKind::Primary);
    QBoxLayout *buttons = row({8}, {m_write, m_open, Stretch{}});
    addOptions(*buttons);
    for (QPushButton *button : {m_dismiss, m_reject, m_approve, m_step, m_continue, m_respond, m_review})
        buttons->addWidget(button);
    setLayout(column({8, {11, 11, 11, 10}}, {m_field, m_error, buttons}));
    layout()->setSizeConstraint(QLayout::SetNoConstraint);

    connect(m_open, &QPushButton::clicked, this,
            [this, canEdit] { emit reviewRequested({m_question.id, canEdit}); });
    connect(m_review, &QPushButton::clicked, this, [this] { emit reviewRequested({m_question.id}); });
    connect(m_write, &QPushButton::clicked, this, [this] {
        m_state.showsField = true;
        m_field->show();
        m_field->setFocus();
        emit stateChanged();
    });
}

void ApprovalForm::present(Obstacle obstacle)
{
    const bool isOpen = obstacle != Obstacle::Expired;
    const bool isApproval = m_question.kind == Question::Kind::Approval;
    const bool isResult = m_question.kind == Question::Kind::ToolResult;
    const bool approves = isOpen && m_question.canApprove && !isResult;
    const bool needsReview = isOpen && obstacle != Obstacle::None;
    const bool isAtBreakpoint = m_question.kind == Question::Kind::Breakpoint;
    const bool takesWords = isOpen && !isAtBreakpoint;
    const bool showsField = takesWords && (!isApproval || m_state.showsField || !m_state.draft.isEmpty());
    m_field->setVisible(showsField);
    m_error->showText(m_state.answerError);

    m_write->setVisible(takesWords && !showsField && m_writingHelps);
    m_open->setVisible(isOpen);
    m_dismiss->setVisible(!isOpen);
    m_reject->setVisible(isOpen && m_question.canReject);
    m_approve->setVisible(approves && !needsReview);
    m_step->setVisible(isAtBreakpoint && !needsReview);
    m_continue->setVisible(isAtBreakpoint && !needsReview);
    m_respond->setVisible(showsField && !needsReview);
    m_review->setVisible(needsReview);
    m_review->setText(obstacle == Obstacle::Denied ? tr("Overrule…") : tr("Review all…"));
    ensureKind(m_review, obstacle == Obstacle::Denied ? ButtonKind::Outlined : ButtonKind::Primary);
    ensureKind(m_approve, isApproval ? ButtonKind::Primary : ButtonKind::Outlined);
    ensureKind(m_respond, isApproval && approves ? ButtonKind::Outlined : ButtonKind::Primary);

    for (QPushButton *button : {m_write, m_open, m_review})
        enable(*button, !m_state.isSending);
    const bool canSend = !m_state.isSending && m_guard.isArmed();
    for (QPushButton *button : {m_dismiss, m_reject, m_approve, m_step, m_continue})
        enable(*button, canSend);
    for (QPushButton *button : m_options) {
        button->setVisible(isOpen && !needsReview);
        enable(*button, canSend);
    }
    // A tool may well return nothing, but an empty answer is a slip. A form says what it lacks when it is
    // sent.
    enable(*m_respond, canSend && (isResult || m_editor || !m_state.draft.trimmed().isEmpty()));
}

bool ApprovalForm::event(QEvent *event)
{
    // A form grows as it is filled in, and the card must make room.
    if (event->type() == QEvent::LayoutRequest && m_editor)
        emit stateChanged();
    return QWidget::event(event);
}

void ApprovalForm::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    const QColor fill = theme().color(Color::Raised);
    paintBox(painter, rect(), metrics::cardRadius - 1, fill);
    painter.fillRect(0, 0, width(), height() / 2, fill);
    painter.fillRect(0, 0, width(), 1, theme().color(Color::Border));
}

QWidget *ApprovalForm::makeField()
{
    if (needsAForm(m_question)) {
        m_editor = ValueEditor::forAnswerTo(m_question, 0, Json::parseOrAbsent(m_state.draft.toStdString()));
        connect(m_editor, &ValueEditor::edited, this, [this] {
            if (const Result<Json> value = m_editor->value())
                m_state.draft = value->exists() ? QString::fromStdString(value->serialize()) : QString();
            emit stateChanged();
        });
        return m_editor;
    }
    auto *box = new QPlainTextEdit(m_state.draft);
    box->setTabChangesFocus(true);
    box->setAccessibleName(tr("Answer"));
    box->setPlaceholderText(placeholderFor(m_question.kind));
    box->moveCursor(QTextCursor::End);
    setZoomedHeight(box, 64);
    connect(box, &QPlainTextEdit::textChanged, this, [this, box] {
        m_state.draft = box->toPlainText();
        emit stateChanged();
    });
    return box;
}

/// An agent that names its answers takes no others. Beside approving and rejecting there are seldom many.
void ApprovalForm::addOptions(QBoxLayout &buttons)
{
    constexpr size_t mostOptions = 2;
    constexpr int widestLabel = 170;
    const std::vector<Option> options = optionsOf(m_question);
    m_writingHelps = m_question.kind != Question::Kind::Approval
                  || namedOptionsOf(m_question.interrupt).empty() || options.size() > mostOptions;
    for (const Option &option : m_writingHelps ? std::vector<Option>() : options) {
        const QString label = lineOf(option.label);
        auto *button = new QPushButton(
            fontMetrics().elidedText(label, Qt::ElideRight, theme().px(widestLabel)).replace('&', "&&"));
        button->setToolTip(plainToolTip(label));
        button->setFocusPolicy(Qt::TabFocus);
        setButtonKind(button, ButtonKind::Quiet);
        m_guard.watch(button);
        connect(button, &QPushButton::clicked, this, [this, option] {
            emit answered(Answer::Kind::Respond, QString::fromStdString(option.value.serialize()));
        });
        buttons.addWidget(button);
        m_options.push_back(button);
    }
}

QPushButton *ApprovalForm::addButton(const QString &text, Answer::Kind kind)
{
    auto *button = new QPushButton(text);
    m_guard.watch(button);
    // A click leaves the focus where it was, so a later Space cannot press the next card's button.
    button->setFocusPolicy(Qt::TabFocus);
    connect(button, &QPushButton::clicked, this, [this, kind] { send(kind); });
    return button;
}

void ApprovalForm::send(Answer::Kind kind)
{
    if (!m_editor || kind != Answer::Kind::Respond) {
        const bool takesText = !m_editor && (kind == Answer::Kind::Respond || kind == Answer::Kind::Reject);
        emit answered(kind, takesText ? m_state.draft : QString());
    } else if (const Result<Json> value = m_editor->value()) {
        emit answered(kind, value->exists() ? QString::fromStdString(value->serialize()) : QString());
    } else {
        m_state.answerError = QString::fromStdString(value.error().message);
        emit stateChanged();
    }
}

// Qt would pass the focus on to the next button, which may be another card's.
void ApprovalForm::enable(QPushButton &button, bool isEnabled)
{
    if (!isEnabled && button.hasFocus())
        parentWidget()->setFocus();
    button.setEnabled(isEnabled);
}

} // namespace sightglass
