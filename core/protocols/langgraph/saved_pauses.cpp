#include "core/protocols/langgraph/saved_pauses.h"

#include "core/protocols/langgraph/wire.h"

#include <algorithm>

namespace sightglass::langgraph {
namespace {

constexpr std::string_view lostMarker = "-before-";

const Json &resumeOf(const SavedRun &run)
{
    return run.record["kwargs"]["command"]["resume"];
}

bool isInterruptId(std::string_view key)
{
    constexpr size_t idLength = 32;
    return key.size() == idLength && key.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

bool isAskedBy(const Json &task, std::string_view id)
{
    return std::ranges::any_of(task["interrupts"].items(),
                               [id](const Json &each) { return each["id"].is(id); });
}

bool isAskedInStepOf(const SavedRun &run, std::string_view id)
{
    return std::ranges::any_of(run.from->tasks(), [id](const Json &task) { return isAskedBy(task, id); });
}

bool answersByIds(const SavedRun &run)
{
    const auto answers = resumeOf(run).members();
    return !answers.empty() && std::ranges::all_of(answers, [&](const Json::Member &answer) {
        return isInterruptId(answer.key) || isAskedInStepOf(run, answer.key);
    });
}

bool answersTask(const SavedRun &run, const Json &task)
{
    const Json &resume = resumeOf(run);
    if (!answersByIds(run))
        return resume.hasValue() || !run.record["kwargs"].exists();
    // JavaScript gives each question of a task another id, so one that no task has is of an earlier question.
    return std::ranges::any_of(resume.members(), [&](const Json::Member &answer) {
        return isAskedBy(task, answer.key) || !isAskedInStepOf(run, answer.key);
    });
}

} // namespace

std::span<const SavedRun> laterTriesOf(std::span<const SavedRun> runs)
{
    const auto later = runs.subspan(1);
    const auto other = std::ranges::find_if(
        later, [&](const SavedRun &run) { return !run.resumes() || run.from != runs.front().last(); });
    return {later.begin(), other};
}

std::string errorOfThisTry(std::string saved, std::span<const SavedRun> laterTries)
{
    if (std::ranges::any_of(laterTries,
                            [](const SavedRun &run) { return run.saved.empty() && run.status() == "error"; }))
        return "The run failed. The server has kept only the error of a later try.";
    return saved;
}

bool hasPaused(const SavedRun &run, std::span<const SavedRun> laterTries)
{
    if (run.status() != "success" || run.isEdit() || !run.last() || !run.last()->hasInterrupts())
        return false;
    const bool wentOnUnanswered = !laterTries.empty() && laterTries.front().saved.empty()
                               && laterTries.front().record["kwargs"].exists()
                               && !laterTries.front().record["kwargs"]["command"].hasValue();
    return run.saved.empty() || !wentOnUnanswered;
}

Json interruptsLeftBy(const Json &task, const SavedRun &run, std::span<const SavedRun> laterTries)
{
    const auto answers = [&](const SavedRun &each) { return answersTask(each, task); };
    const bool wasPassed = !laterTries.empty() && !laterTries.back().saved.empty();
    const bool stillWaits = !wasPassed && isWaiting(task, run.last()->state);
    const auto answer = std::ranges::find_if(laterTries, answers);
    if (answer == laterTries.end())
        return stillWaits || !run.saved.empty() ? task["interrupts"] : Json();
    const bool askedAgain = answer->saved.empty() && answer->status() == "success"
                         && (stillWaits || std::any_of(std::next(answer), laterTries.end(), answers));
    if (!askedAgain || task["interrupts"].size() == 0)
        return task["interrupts"];
    const std::string id = task["interrupts"].at(0)["id"].string() + std::string(lostMarker) + answer->id;
    return Json::array({Json::object({{"id", id}, {"value", "The server has not kept this question."}})});
}

Json answersGivenIn(const SavedRun &run, std::span<const Json> waiting)
{
    const Json &resume = resumeOf(run);
    Json entries;
    for (const Json &interrupt : waiting) {
        const std::string &id = interrupt["id"].string();
        const size_t marker = id.find(lostMarker);
        Json answer = answersByIds(run) ? resume[id.substr(0, marker)] : resume.hasValue() ? resume : Json();
        if (!answer.exists() && marker != std::string::npos && resume.size() == 1)
            answer = resume.members().front().value;
        if (answer.exists())
            entries.append(Json::object({{"interruptId", id}, {"status", "resolved"}, {"payload", answer}}));
    }
    return entries;
}

} // namespace sightglass::langgraph
