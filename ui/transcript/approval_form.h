#pragma once

#include "core/approvals/question.h"
#include "ui/requests/review.h"

#include <QWidget>

class QBoxLayout;
class QPushButton;

namespace sightglass {

class DecisionGuard;
class Label;
class ValueEditor;
struct RowState;

/// The controls at the foot of an approval card. It keeps nothing: what is typed goes to `state`.
class ApprovalForm : public QWidget
{
    Q_OBJECT

public:
    /// What stands between the person and approving from the card.
    enum class Obstacle { None, Expired, Denied, NotAllShown };

    ApprovalForm(Question question, RowState &state, DecisionGuard &guard, QWidget *parent);

    const Question &question() const { return m_question; }
    void present(Obstacle obstacle);

signals:
    void answered(sightglass::Answer::Kind kind, const QString &text);
    void stateChanged();
    void reviewRequested(const sightglass::Review &review);

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    QWidget *makeField();
    void addOptions(QBoxLayout &buttons);
    QPushButton *addButton(const QString &text, Answer::Kind kind);
    void send(Answer::Kind kind);
    void enable(QPushButton &button, bool isEnabled);

    Question m_question;
    RowState &m_state;
    DecisionGuard &m_guard;
    ValueEditor *m_editor = nullptr; ///< Null unless the field is a form.
    QWidget *m_field;
    Label *m_error;
    QPushButton *m_write;
    QPushButton *m_open;
    QPushButton *m_dismiss;
    QPushButton *m_reject;
    QPushButton *m_approve;
    QPushButton *m_step;
    QPushButton *m_continue;
    QPushButton *m_respond;
    QPushButton *m_review; ///< Takes the place of the main button.
    std::vector<QPushButton *> m_options; ///< Such as "Always allow".
    bool m_writingHelps = true;
};

} // namespace sightglass
