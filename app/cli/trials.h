#pragma once

#include "app/cli/compare_options.h"
#include "core/approvals/rule.h"
#include "core/clients/connection.h"
#include "core/journal/recording.h"

namespace sightglass {

/// What `sightglass-cli test` was asked to do with each conversation.
struct TestOptions {
    Connection connection; ///< Its protocol and its agent are empty if those are to be found out.
    CompareOptions comparing;
    std::vector<Answer> secretAnswers;
    std::vector<ApprovalRule> rules;
    std::string run; ///< The id of the one that the recorded branch ends in; empty for the newest.
    size_t repeatCount = 1;
    bool strict = false;
};

/// One time that a conversation was held again.
struct Trial {
    std::vector<std::string> failures;
    Comparison comparison;
    bool isComplete = false; ///< See RerunResult.
    double seconds = 0;

    bool passes() const { return failures.empty() && comparison.differenceCount() == 0; }
};

struct TestResult {
    std::string source;
    std::optional<Error> error; ///< Why it could not be tested.
    std::vector<std::string> warnings;
    std::vector<Trial> trials;
    Recording latest; ///< Of the last trial. It names no protocol if nothing was sent.
    size_t secretAnswerCount = 0; ///< Of those that it has used.
    bool isUpdated = false;

    size_t passCount() const;
    bool passes() const { return !error && passCount() == trials.size(); }
    /// Whether `latest` is fit to take the place of the recording.
    bool isComplete() const;
};

/// Runs the event loop until each trial is over.
TestResult testConversation(std::string source, const Recording &recording, const TestOptions &options);

} // namespace sightglass
