#include "ui/chat/rule_notes.h"

#include "core/threads/answer_ledger.h"
#include "core/threads/thread_session.h"

namespace sightglass {

std::map<RowId, RuleNote> ruleNotesOf(const ThreadSession &thread)
{
    std::map<RowId, RuleNote> notes;
    if (!thread.ledger())
        return notes;
    for (const auto &[row, marks] : thread.ledger()->ruleMarks()) {
        notes[row] = marks.overruled.empty() ? RuleNote{RuleNote::Kind::Decided, marks.decidedBy}
                                             : RuleNote{RuleNote::Kind::Overruled, marks.overruled};
    }
    const std::vector<Row> &rows = thread.rows();
    for (const Denial &denial : thread.ledger()->denials()) {
        const auto asking = std::find_if(rows.rbegin(), rows.rend(), [&](const Row &row) {
            return row.as<ApprovalRow>() && row.as<ApprovalRow>()->question.id == denial.questionId;
        });
        if (asking == rows.rend() || asking->as<ApprovalRow>()->verdict)
            continue;
        RuleNote &note = notes[asking->id];
        if (note.kind != RuleNote::Kind::Denied)
            note = {RuleNote::Kind::Denied};
        if (std::ranges::count(note.rules, denial.rule) == 0)
            note.rules.push_back(denial.rule);
    }
    return notes;
}

} // namespace sightglass
