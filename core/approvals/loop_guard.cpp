#include "core/approvals/loop_guard.h"

#include "core/format_message.h"

#include <QObject>

namespace sightglass {

Result<> LoopGuard::admit(const std::vector<Question> &questions)
{
    bool isNews = false;
    for (const Question &question : questions) {
        for (const Question::Action &action : question.actions) {
            const size_t call = std::hash<std::string>()(action.name + '\n' + action.arguments.toText());
            isNews |= question.isWithinRun && m_calls.insert(call).second;
        }
    }
    m_repeats = isNews ? 1 : m_repeats + 1;
    if (m_repeats > mostRepeats || m_pauses == mostPauses)
        return Error{formatMessage(QObject::tr("Rules have answered %1 times in a row. The agent may be in a "
                                               "loop, so they leave this request alone."),
                                   m_pauses)};
    ++m_pauses;
    return {};
}

} // namespace sightglass
