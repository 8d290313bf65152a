#pragma once

#include "core/approvals/question.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace sightglass {

class DecisionGuard;
struct RowState;

/// The controls at the foot of an approval card. It keeps nothing: what is typed goes to `state`.
class ApprovalForm : public QWidget
{
    Q_OBJECT

public:
    ApprovalForm(RowState &state, DecisionGuard &guard, QWidget *parent);

    void present(const Question &question, bool expired);
    const Question &question() const { return m_question; }

signals:
    void answered(sightglass::Answer::Kind kind, const QString &text);
    void stateChanged();
    void reviewRequested();

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QPushButton *addButton(const QString &text, Answer::Kind kind);
    void enable(QPushButton &button, bool isEnabled);
    void applyTheme();

    RowState &m_state;
    DecisionGuard &m_guard;
    Question m_question;
    QPlainTextEdit *m_field;
    QLabel *m_error;
    QPushButton *m_write;
    QPushButton *m_review;
    QPushButton *m_dismiss;
    QPushButton *m_reject;
    QPushButton *m_approve;
    QPushButton *m_respond;
};

} // namespace sightglass
