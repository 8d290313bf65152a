#pragma once

#include "core/approvals/question.h"

#include <QString>

#include <functional>

namespace sightglass {

/// Keeps account of a thread's answers. None leaves the thread before it has been recorded here.
class AnswerLedger
{
public:
    virtual ~AnswerLedger() = default;

    /// Comes before the requests that carry these answers are made, and may refuse them.
    virtual Result<> admit(const std::vector<Answer> &answers) = 0;
    /// The requests are made, and wait for `done`.
    virtual void record(std::function<void(bool isSaved)> done) = 0;
    /// The answers that the last run was to deliver, unless it did.
    virtual std::vector<Answer> undelivered() const = 0;
    /// What to know before answering again; empty if there was no earlier answer.
    virtual QString warning() const = 0;
};

} // namespace sightglass
