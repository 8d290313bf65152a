#include "core/regression/rerun_comparison.h"

#include <algorithm>

namespace sightglass {
namespace {

/// A recording of another client's has no row for what a run was given, and a test may be given other values.
bool showsOnlyInput(const Row &row, bool hasInputTurns)
{
    const auto *activity = row.as<ActivityRow>();
    return (activity && activity->type == "Given") || (hasInputTurns && row.speaker == Speaker::User);
}

/// What was allowed for good is allowed once each time, so the agent asks where the recording was not asked.
void makeAnswersPlain(std::vector<Row> &rows, const std::vector<Subject> &implied)
{
    std::erase_if(rows, [&](const Row &row) {
        const auto *approval = row.as<ApprovalRow>();
        return approval && approval->verdict == Answer::Kind::Approve
            && std::ranges::count(implied, subjectsOf(approval->question, {}).front()) > 0;
    });
    for (Row &row : rows) {
        const auto *approval = row.as<ApprovalRow>();
        if (!approval || !approval->verdict
            || !isLasting(approval->question, Json::parseOrAbsent(row.text.read())))
            continue;
        if (const Result<Json> plain = payloadFor(approval->question, {.kind = *approval->verdict}))
            row.text = plain->toText();
    }
}

} // namespace

Comparison compareRerun(const Script &script, const RerunResult &result, Side recorded, Side rerun,
                        Ignored ignored)
{
    if (result.turnCount < script.turns.size()) {
        recorded.rows.erase(
            std::ranges::find(recorded.rows, script.turns[result.turnCount].firstRow, &Row::id),
            recorded.rows.end());
    }
    bool hasInputTurns = false;
    std::vector<Subject> implied;
    for (const Script::Turn &turn : script.turns) {
        hasInputTurns |= turn.message.input.exists();
        for (const RecordedAnswer &answer : turn.answers) {
            if (answer.isImplied)
                implied.push_back(answer.subjects.front());
        }
    }
    for (Side *side : {&recorded, &rerun}) {
        std::erase_if(side->rows, [&](const Row &row) { return showsOnlyInput(row, hasInputTurns); });
        makeAnswersPlain(side->rows, implied);
    }
    ignored.aspects |= Ignored::Aspect::Echoes;
    if (!result.isComplete)
        ignored.aspects |= Ignored::Aspect::State;
    Comparison comparison = compare(recorded, rerun, std::move(ignored));
    // Another client may have asked its server for less than ours does, and so have missed steps.
    if (result.hasIntents && !script.hasIntents) {
        std::erase_if(comparison.pairs, [](const Comparison::Pair &pair) {
            return !pair.left && pair.item().kind == ComparedItem::Kind::Step;
        });
    }
    if (!result.isComplete)
        comparison.measures.clear();
    return comparison;
}

} // namespace sightglass
