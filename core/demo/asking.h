#pragma once

#include "core/demo/script.h"

namespace sightglass {

/// A run that asks a question, and waits for the answer without ending.
class AskingRun
{
public:
    /// `input` is a RunAgentInput.
    explicit AskingRun(const Json &input);

    const std::string &questionId() const { return m_questionId; }
    /// Up to the question.
    std::vector<Beat> opening() { return m_script.takeBeats(); }
    std::vector<Beat> ending(const std::string &optionId);

private:
    DemoScript m_script;
    std::string m_callId;
    std::string m_questionId;
};

} // namespace sightglass
