#include "core/demo/asking.h"

#include "core/events/question_events.h"

namespace sightglass {

AskingRun::AskingRun(const Json &input)
    : m_script(input)
{
    using Kind = extension::OptionKind;
    m_script.say("The price cache still holds old entries. This run stays open while I ask about it.");
    m_callId = m_script.callTool("run_command", R"({"command": "cachectl flush prices"})");
    m_questionId = "allow-" + m_callId;
    Json options;
    for (const extension::QuestionOption &option :
         {extension::QuestionOption{"flush", "Flush it", Kind::Approve},
          {"dry-run", "Only count the entries"},
          {"keep", "Keep it", Kind::Reject}})
        options.append(extension::valueOf(option));
    m_script.send(extension::eventOf(
                      extension::QuestionAsked{m_questionId, "Flush the price cache?", m_callId, options})
                      .json);
}

std::vector<Beat> AskingRun::ending(const std::string &optionId)
{
    if (optionId == "flush") {
        m_script.giveResult(m_callId, "Flushed 1,204 entries.");
        m_script.say("The cache is empty, and prices are read afresh.");
    } else if (optionId == "dry-run") {
        m_script.giveResult(m_callId, "Would flush 1,204 entries.");
        m_script.say("It holds 1,204 entries, and I have left them there.");
    } else {
        m_script.giveResult(m_callId, "Not run: it was not approved.");
        m_script.say("Understood: the cache stays as it is.");
    }
    return m_script.finish();
}

} // namespace sightglass
