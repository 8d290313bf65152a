#pragma once

#include "core/inbox/pending_approval.h"

#include <QWidget>

class QBoxLayout;

namespace sightglass {

class CodeBox;
class RequestCard;

/// All that there is to read and fill in about one pause.
class ApprovalSheet : public QWidget
{
    Q_OBJECT

public:
    ApprovalSheet(PendingApproval pending, const Draft &draft, std::span<const Denial> denials, double now);

    const PendingApproval &pending() const { return m_pending; }
    const std::vector<RequestCard *> &cards() const { return m_cards; }
    Draft draft() const;
    /// Those whose responses are on show, or why there are none.
    const Result<std::vector<Answer>> &answers() const { return m_answers; }

signals:
    void changed();
    void ruleRequested(const sightglass::ApprovalRule &rule);

private:
    QLayout *makeTitle(double now) const;
    QLayout *makeSteps() const;
    void addCards(QBoxLayout &sheet, const Draft &draft, std::span<const Denial> denials, double now);
    void refresh();

    PendingApproval m_pending;
    std::vector<RequestCard *> m_cards;
    std::vector<CodeBox *> m_responses; ///< One for each question.
    Result<std::vector<Answer>> m_answers = Error();
};

} // namespace sightglass
