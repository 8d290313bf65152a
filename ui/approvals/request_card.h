#pragma once

#include "core/approvals/choice.h"

#include <QWidget>

class QBoxLayout;
class QLineEdit;

namespace sightglass {

class DocumentView;
class Segments;
class ValueEditor;

/// One part of a question, with all that the agent lets a person do about it.
class RequestCard : public QWidget
{
    Q_OBJECT

public:
    /// `start` is what has been chosen so far, if anything has.
    RequestCard(const Question &question, size_t part, const std::optional<Choice> &start, bool hasExpired);

    const std::string &questionId() const { return m_questionId; }
    Result<Choice> choice() const;
    /// The choice as it last could be read, which a half-typed value does not lose.
    const std::optional<Choice> &draft() const { return m_draft; }
    size_t editCount() const { return m_editCount; }
    bool isRejecting() const { return mode() == Choice::Kind::Reject; }
    bool canReject() const { return m_offer.reject; }
    /// Chooses to reject, if that is on offer, and gives whether a reason can then be typed.
    bool reject();
    /// Puts the keyboard where there is something to change, and gives false if there is nothing.
    bool focusEditor();
    void showAll();

signals:
    void changed();
    void editorFocused(QWidget *editor);
    void ruleRequested();

private:
    Choice::Kind mode() const;
    QLayout *makeHeader(const Question &question);
    void addEditors(const Question &question, size_t part, const Choice &start, QBoxLayout &content);
    void offerModes(const Question &question, const std::optional<Choice> &start);
    void refresh();

    std::string m_questionId;
    Offer m_offer;
    Question::Action m_action;
    DocumentView *m_request;
    Segments *m_modes;
    DocumentView *m_edits;
    QLineEdit *m_reason;
    ValueEditor *m_arguments = nullptr;
    ValueEditor *m_response = nullptr;
    std::optional<Choice> m_draft;
    size_t m_editCount = 0;
};

} // namespace sightglass
