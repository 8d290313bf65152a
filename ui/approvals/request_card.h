#pragma once

#include "core/approvals/choice.h"

#include <QWidget>

class QLineEdit;

namespace sightglass {

class EditsView;
class Segments;
class ValueEditor;

/// One part of a question, with all that the agent lets a person do about it.
class RequestCard : public QWidget
{
    Q_OBJECT

public:
    /// `start` is what has been chosen so far, if anything has.
    RequestCard(const Question &question, size_t part, const std::optional<Choice> &start, bool hasExpired);

    Result<Choice> choice() const;
    size_t editCount() const { return m_editCount; }
    bool isRejecting() const;
    bool canReject() const { return m_offer.reject; }
    /// Chooses to reject, if that is on offer, and gives whether a reason can then be typed.
    bool reject();
    /// Puts the keyboard where there is something to change, and gives false if there is nothing.
    bool focusEditor();

signals:
    void changed();
    void ruleRequested();

private:
    QLayout *makeHeader(const Question &question);
    QWidget *makeArguments(const Question &question, const Choice &start);
    void offerModes(const Question &question, const std::optional<Choice> &start);
    void refresh();

    Offer m_offer;
    Question::Action m_action;
    Segments *m_modes;
    EditsView *m_edits;
    QLineEdit *m_reason;
    ValueEditor *m_arguments = nullptr;
    ValueEditor *m_response = nullptr;
    size_t m_editCount = 0;
};

} // namespace sightglass
