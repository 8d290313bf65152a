#include "app/cli/final_answer.h"

#include "app/cli/terminal.h"
#include "core/json/text.h"
#include "core/replay/turns.h"

#include <iostream>

namespace sightglass {
namespace {

std::string finalAnswerIn(const Json &turns)
{
    std::string own;
    std::string ofSubagents;
    const Json &last = turns.at(turns.size() - 1);
    for (const Json &row : last["rows"].items()) {
        if (row["kind"].is("approval") && !row["status"].is("waiting"))
            own = ofSubagents = {};
        const std::string &text = row["text"].string();
        if (!row["standing"].is("final") || trimmed(text).empty())
            continue;
        std::string &answer = row["subagent"].exists() ? ofSubagents : own;
        answer.append(answer.empty() ? "" : "\n").append(text).append(text.ends_with('\n') ? "" : "\n");
    }
    // What subagents conclude is for the agent above them, unless nobody speaks after them.
    return own.empty() ? ofSubagents : own;
}

} // namespace

void printFinalAnswer(const Replay &replay)
{
    const std::string answer = finalAnswerIn(replay.result()["turns"]);
    std::cout << harmlessInTerminal(answer) << std::flush;
    const Summary summary = replay.summary();
    if (summary.run.brokeOff())
        return;
    if (holdUpMessages(summary.questions))
        complain("The agent is waiting for an --answer.");
    else if (answer.empty())
        complain("The agent finished without an answer in words.");
}

} // namespace sightglass
