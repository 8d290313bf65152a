#include "app/cli/check_report.h"

#include "app/cli/junit.h"
#include "app/cli/report.h"
#include "core/json/text.h"
#include "core/replay/turns.h"

namespace sightglass {
namespace {

bool isCutShort(const Run &run)
{
    return run.outcome == Outcome::Truncated || run.outcome == Outcome::Refused;
}

size_t problemCount(const Verdict &verdict)
{
    return std::ranges::count_if(verdict.problems, std::not_fn(&Problem::isLint));
}

std::string describe(const Problem &problem)
{
    std::string text = std::string(nameOf(problem.rule->level)) + ' ' + std::string(problem.rule->id)
                     + ", entry " + std::to_string(problem.entry);
    if (problem.frameNumber > 0)
        text += ", frame " + std::to_string(problem.frameNumber);
    if (problem.count > 1)
        text += ", " + std::to_string(problem.count) + " times";
    std::string message = problem.message;
    std::ranges::replace(message, '\n', ' ');
    return text.append("\n  ")
        .append(message)
        .append("\n  Repair: ")
        .append(problem.rule->repair)
        .append("\n  Advice: ")
        .append(problem.rule->advice)
        .append("\n");
}

std::string describe(const Run &run)
{
    return "Run " + inQuotes(run.id)
         + (run.stoppedByUser ? " was stopped by the user." : " did not finish. " + run.error) + '\n';
}

std::string describe(const Verdict &verdict)
{
    std::string text;
    for (const Problem &problem : verdict.problems)
        text += describe(problem);
    for (const Run &run : verdict.runs)
        text += isCutShort(run) ? describe(run) : "";
    return text + "Found " + counted(problemCount(verdict), "problem") + " and "
         + counted(verdict.problems.size() - problemCount(verdict), "lint") + " in "
         + counted(verdict.runs.size(), "run") + ".\n";
}

Json toJson(const Verdict &verdict)
{
    Json json =
        Json::object({{"source", toValidUtf8(verdict.source)},
                      {"passed", verdict.passes()},
                      {"error", verdict.failure ? Json(toValidUtf8(verdict.failure->message)) : Json()},
                      {"protocol", Json::unlessEmpty(verdict.protocol)},
                      {"warnings", Json::array()},
                      {"runs", Json::array()},
                      {"problems", Json::array()}});
    for (const std::string &warning : verdict.warnings)
        json.edit("warnings")->append(toValidUtf8(warning));
    for (const Run &run : verdict.runs)
        json.edit("runs")->append(toJson(run));
    for (const Problem &problem : verdict.problems)
        json.edit("problems")->append(toJson(problem));
    return json;
}

std::vector<JUnitCase> testCasesOf(const Verdict &verdict)
{
    using enum JUnitCase::Verdict;
    if (verdict.failure)
        return {{"reading", Error, verdict.failure->message}};
    std::vector<JUnitCase> cases;
    cases.reserve(verdict.problems.size());
    for (const Problem &problem : verdict.problems) {
        cases.push_back({std::string(problem.rule->id) + ", entry " + std::to_string(problem.entry),
                         problem.isLint() ? Passed : Failed, problem.message, describe(problem)});
    }
    if (problemCount(verdict) == 0)
        cases.push_back({"keeps to the protocol"});
    for (const Run &run : verdict.runs) {
        JUnitCase &ends = cases.emplace_back(JUnitCase{"run " + std::to_string(run.number) + " ends"});
        if (isCutShort(run))
            ends = {ends.name, Failed, std::string(trimmed(describe(run)))};
    }
    return cases;
}

} // namespace

Verdict Verdict::on(std::string source, const Replay &replay)
{
    Summary summary = replay.summary();
    std::ranges::stable_partition(summary.problems, std::not_fn(&Problem::isLint));
    return {.source = std::move(source),
            .protocol = summary.protocol,
            .problems = summary.problems,
            .runs = replay.runs()};
}

bool Verdict::passes() const
{
    return !failure && problemCount(*this) == 0 && std::ranges::none_of(runs, isCutShort);
}

std::string textReport(const std::vector<Verdict> &verdicts)
{
    if (verdicts.size() == 1)
        return verdicts.front().failure ? "" : harmlessInTerminal(describe(verdicts.front()));
    std::string text;
    for (const Verdict &verdict : verdicts)
        text += "== " + verdict.source + '\n'
              + (verdict.failure ? verdict.failure->message + '\n' : describe(verdict)) + '\n';
    return harmlessInTerminal(
        text + passedOutOf(std::ranges::count_if(verdicts, &Verdict::passes), verdicts.size()) + ".\n");
}

std::string jsonReport(const std::vector<Verdict> &verdicts)
{
    Json results = Json::array();
    for (const Verdict &verdict : verdicts)
        results.append(toJson(verdict));
    return jsonReportOf(results);
}

std::string junitReport(const std::vector<Verdict> &verdicts)
{
    std::vector<JUnitSuite> suites;
    suites.reserve(verdicts.size());
    for (const Verdict &verdict : verdicts)
        suites.push_back({verdict.source, testCasesOf(verdict)});
    return junitXml("sightglass-cli check", suites);
}

} // namespace sightglass
