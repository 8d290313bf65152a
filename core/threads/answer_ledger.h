#pragma once

#include "core/approvals/denial.h"
#include "core/transcript/row.h"

#include <QObject>

#include <functional>

namespace sightglass {

/// Keeps account of a thread's answers. None leaves the thread before it has been recorded here.
class AnswerLedger : public QObject
{
    Q_OBJECT

public:
    /// What rules had to do with the answer to one request.
    struct RuleMarks {
        std::vector<std::string> decidedBy;
        std::vector<std::string> overruled;
    };

    /// Comes before the requests that carry these answers are made, and may refuse them.
    virtual Result<> admit(const std::vector<Answer> &answers) = 0;
    /// The requests are made, and wait for `done`.
    virtual void record(std::function<void(bool isSaved)> done) = 0;
    /// The answers that the last run was to deliver, unless it did.
    virtual std::vector<Answer> undelivered() const = 0;
    /// What to know before answering again; empty if there was no earlier answer.
    virtual QString warning() const = 0;

    /// The waiting calls that a rule denies, as they were asked.
    virtual std::vector<Denial> denials() const = 0;
    /// Those for which `answers` would be refused, until each has been overruled.
    virtual std::vector<Denial> denialsAgainst(const std::vector<Answer> &answers) const = 0;
    /// For a person's deliberate act only. It lasts as long as the request, and the log records it.
    virtual void overrule(const Denial &denial) = 0;
    /// By the id of each ApprovalRow that has any.
    virtual const std::map<RowId, RuleMarks> &ruleMarks() const = 0;

signals:
    /// denials() or ruleMarks() may be different.
    void rulingsChanged();
};

} // namespace sightglass
