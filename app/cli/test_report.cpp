#include "app/cli/test_report.h"

#include "app/cli/junit.h"
#include "app/cli/report.h"
#include "core/json/replace.h"
#include "core/replay/turns.h"

#include <algorithm>

namespace sightglass {
namespace {

std::string detailsOf(const Trial &trial, Listing listing)
{
    std::string text;
    for (const std::string &failure : trial.failures)
        text += failure + '\n';
    if (trial.comparison.differenceCount() > 0
        || (listing == Listing::Everything && !trial.comparison.pairs.empty()))
        text += (text.empty() ? "" : "\n") + reportOf(trial.comparison, listing);
    return text;
}

std::string rateOf(const TestResult &test)
{
    return passedOutOf(test.passCount(), test.trials.size()) + " ("
         + std::to_string(test.passCount() * 100 / test.trials.size()) + "%)";
}

Json listOfTexts(const std::vector<std::string> &texts)
{
    return Json::array({texts.begin(), texts.end()});
}

Json jsonOf(const TestResult &test)
{
    Json trials = Json::array();
    for (const Trial &trial : test.trials) {
        trials.append(Json::object({{"passed", trial.passes()},
                                    {"failures", listOfTexts(trial.failures)},
                                    {"comparison", toJson(trial.comparison)}}));
    }
    const Json rate = test.trials.empty() ? Json() : double(test.passCount()) / double(test.trials.size());
    return Json::object({{"source", test.source},
                         {"passed", test.passes()},
                         {"passRate", rate},
                         {"updated", test.isUpdated},
                         {"error", test.error ? Json(test.error->message) : Json()},
                         {"warnings", listOfTexts(test.warnings)},
                         {"trials", trials}});
}

JUnitSuite suiteOf(const TestResult &test, Listing listing)
{
    JUnitSuite suite{test.source};
    for (const Trial &trial : test.trials) {
        const std::string number =
            test.trials.size() > 1 ? ", trial " + std::to_string(suite.cases.size() + 1) : "";
        suite.cases.push_back(
            {"goes as recorded" + number,
             trial.passes() || test.isUpdated ? JUnitCase::Verdict::Passed : JUnitCase::Verdict::Failed,
             trial.failures.empty() ? counted(trial.comparison.differenceCount(), "difference")
                                    : trial.failures.front(),
             detailsOf(trial, listing), trial.seconds});
    }
    if (test.error)
        suite.cases.push_back({"can be tested", JUnitCase::Verdict::Error, test.error->message});
    return suite;
}

} // namespace

std::string textReport(const TestResult &test, Listing listing)
{
    const std::string verdict = test.error     ? "ERROR"
                              : test.isUpdated ? "UPDATED"
                              : test.passes()  ? "PASS"
                                               : "FAIL";
    std::string text = verdict + ' ' + test.source + (test.trials.size() > 1 ? ": " + rateOf(test) : "");
    std::string details = test.error ? test.error->message : "";
    // The first failure stands for the rest, which the other formats have in full.
    if (const auto failed = std::ranges::find_if_not(test.trials, &Trial::passes); !test.error)
        details = detailsOf(failed == test.trials.end() ? test.trials.back() : *failed, listing);
    if (!details.empty()) {
        details = '\n' + details.substr(0, details.find_last_not_of('\n') + 1);
        replaceAll(details, "\n", "\n    ");
        replaceAll(details, "\n    \n", "\n\n");
    }
    return harmlessInTerminal(text + details + '\n');
}

std::string totalOf(const std::vector<TestResult> &tests)
{
    const auto updated = std::ranges::count_if(tests, &TestResult::isUpdated);
    return '\n' + passedOutOf(std::ranges::count_if(tests, &TestResult::passes), tests.size())
         + (updated > 0 ? ", " + std::to_string(updated) + " updated" : "") + ".\n";
}

std::string jsonReport(const std::vector<TestResult> &tests)
{
    Json results = Json::array();
    for (const TestResult &test : tests)
        results.append(jsonOf(test));
    return jsonReportOf(results);
}

std::string junitReport(const std::vector<TestResult> &tests, Listing listing)
{
    std::vector<JUnitSuite> suites;
    suites.reserve(tests.size());
    for (const TestResult &test : tests)
        suites.push_back(suiteOf(test, listing));
    return junitXml("sightglass-cli test", suites);
}

} // namespace sightglass
