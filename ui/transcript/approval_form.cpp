#include "ui/transcript/approval_form.h"

#include "core/approvals/choice.h"
#include "ui/requests/decision_guard.h"
#include "ui/theme/button_kind.h"
#include "ui/transcript/outline.h"

#include <QBoxLayout>
#include <QLabel>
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

void ensureKind(QPushButton *button, ButtonKind kind)
{
    if (buttonKind(button) != kind)
        setButtonKind(button, kind);
}

} // namespace

ApprovalForm::ApprovalForm(RowState &state, DecisionGuard &guard, QWidget *parent)
    : QWidget(parent)
    , m_state(state)
    , m_guard(guard)
    , m_field(new QPlainTextEdit(state.draft, this))
    , m_error(new QLabel(this))
    , m_write(new QPushButton(tr("Write an answer…"), this))
    , m_review(new QPushButton(this))
    , m_dismiss(addButton(tr("Dismiss"), Answer::Kind::Dismiss))
    , m_reject(addButton(tr("Reject"), Answer::Kind::Reject))
    , m_approve(addButton(tr("Approve"), Answer::Kind::Approve))
    , m_respond(addButton(tr("Send answer"), Answer::Kind::Respond))
{
    setCursor(Qt::ArrowCursor);
    m_field->setTabChangesFocus(true);
    m_field->setAccessibleName(tr("Answer"));
    m_field->moveCursor(QTextCursor::End);
    m_error->setTextFormat(Qt::PlainText);
    m_error->setWordWrap(true);
    m_error->setForegroundRole(QPalette::WindowText);
    setButtonKind(m_write, ButtonKind::Quiet);
    setButtonKind(m_review, ButtonKind::Quiet);
    setButtonKind(m_reject, ButtonKind::Danger);

    auto *buttons = new QHBoxLayout;
    buttons->addWidget(m_write);
    buttons->addWidget(m_review);
    buttons->addStretch();
    for (QPushButton *button : {m_dismiss, m_reject, m_approve, m_respond})
        buttons->addWidget(button);
    auto *column = new QVBoxLayout(this);
    column->setSizeConstraint(QLayout::SetNoConstraint);
    column->addWidget(m_field);
    column->addWidget(m_error);
    column->addLayout(buttons);
    followTheme(this, [this] { applyTheme(); });

    connect(m_field, &QPlainTextEdit::textChanged, this, [this] {
        m_state.draft = m_field->toPlainText();
        emit stateChanged();
    });
    connect(m_review, &QPushButton::clicked, this, &ApprovalForm::reviewRequested);
    connect(m_write, &QPushButton::clicked, this, [this] {
        m_state.showsField = true;
        m_field->show();
        m_field->setFocus();
        emit stateChanged();
    });
}

void ApprovalForm::present(const Question &question, bool expired)
{
    if (m_question != question) {
        m_question = question;
        m_guard.restart();
    }
    const bool isApproval = question.kind == Question::Kind::Approval;
    const bool isResult = question.kind == Question::Kind::ToolResult;
    const bool approves = question.canApprove && !isResult;
    const bool showsField = !expired && (!isApproval || m_state.showsField);
    m_field->setPlaceholderText(placeholderFor(question.kind));
    m_field->setVisible(showsField);
    m_field->setReadOnly(m_state.isSending);
    m_error->setText(m_state.answerError);
    m_error->setVisible(!m_state.answerError.isEmpty());

    m_write->setVisible(!expired && !showsField);
    m_review->setText(offerOf(question, 0).edit ? tr("Edit…") : tr("Open in Approvals"));
    m_review->setVisible(!expired);
    m_dismiss->setVisible(expired);
    m_reject->setVisible(!expired && question.canReject);
    m_approve->setVisible(!expired && approves);
    m_respond->setVisible(showsField);
    m_respond->setText(isResult ? tr("Send result") : tr("Send answer"));
    ensureKind(m_approve, isApproval ? ButtonKind::Primary : ButtonKind::Outlined);
    ensureKind(m_respond, isApproval && approves ? ButtonKind::Outlined : ButtonKind::Primary);

    for (QPushButton *button : {m_write, m_review})
        enable(*button, !m_state.isSending);
    const bool canSend = !m_state.isSending && m_guard.isArmed();
    for (QPushButton *button : {m_dismiss, m_reject, m_approve})
        enable(*button, canSend);
    // A tool may well return nothing, but an empty answer is a slip.
    enable(*m_respond, canSend && (isResult || !m_state.draft.trimmed().isEmpty()));
}

void ApprovalForm::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    const QColor fill = theme().color(Color::Raised);
    paintBox(painter, rect(), metrics::cardRadius - 1, fill);
    painter.fillRect(0, 0, width(), height() / 2, fill);
    painter.fillRect(0, 0, width(), 1, theme().color(Color::Border));
}

QPushButton *ApprovalForm::addButton(const QString &text, Answer::Kind kind)
{
    auto *button = new QPushButton(text, this);
    m_guard.watch(button);
    // A click leaves the focus where it was, so a later Space cannot press the next card's button.
    button->setFocusPolicy(Qt::TabFocus);
    connect(button, &QPushButton::clicked, this, [this, kind] {
        const bool takesText = kind == Answer::Kind::Respond || kind == Answer::Kind::Reject;
        emit answered(kind, takesText ? m_state.draft : QString());
    });
    return button;
}

// Qt would pass the focus on to the next button, which may be another card's.
void ApprovalForm::enable(QPushButton &button, bool isEnabled)
{
    if (!isEnabled && button.hasFocus())
        parentWidget()->setFocus();
    button.setEnabled(isEnabled);
}

void ApprovalForm::applyTheme()
{
    layout()->setContentsMargins(px(11), px(11), px(11), px(10));
    layout()->setSpacing(px(8));
    m_field->setFixedHeight(px(64));
    QPalette colors = theme().palette();
    colors.setColor(QPalette::WindowText, theme().color(Color::Danger));
    m_error->setPalette(colors);
}

} // namespace sightglass
