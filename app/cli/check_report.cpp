#include "app/cli/check_report.h"

#include "core/json/text.h"
#include "core/replay/turns.h"

#include <QXmlStreamWriter>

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

/// XML has no way to write control characters, nor the last two of the basic plane.
QString xmlText(std::string_view text)
{
    return QString::fromStdString(harmlessInTerminal(toValidUtf8(text)))
        .remove(QChar(0xFFFE))
        .remove(QChar(0xFFFF));
}

struct TestCase {
    std::string name;
    std::string_view element; ///< Empty for one that passes.
    std::string message;
    std::string details;
};

std::vector<TestCase> testCasesOf(const Verdict &verdict)
{
    if (verdict.failure)
        return {{"reading", "error", verdict.failure->message}};
    std::vector<TestCase> cases;
    cases.reserve(verdict.problems.size());
    for (const Problem &problem : verdict.problems) {
        cases.push_back({std::string(problem.rule->id) + ", entry " + std::to_string(problem.entry),
                         problem.isLint() ? "system-out" : "failure", problem.message, describe(problem)});
    }
    if (problemCount(verdict) == 0)
        cases.push_back({"keeps to the protocol"});
    for (const Run &run : verdict.runs)
        cases.push_back({"run " + std::to_string(run.number) + " ends", isCutShort(run) ? "failure" : "",
                         std::string(trimmed(describe(run)))});
    return cases;
}

void writeSuite(QXmlStreamWriter &xml, const Verdict &verdict)
{
    const std::vector<TestCase> cases = testCasesOf(verdict);
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", xmlText(verdict.source));
    xml.writeAttribute("tests", QString::number(cases.size()));
    xml.writeAttribute("failures", QString::number(std::ranges::count(cases, "failure", &TestCase::element)));
    xml.writeAttribute("errors", QString::number(std::ranges::count(cases, "error", &TestCase::element)));
    for (const TestCase &each : cases) {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", xmlText(verdict.source));
        xml.writeAttribute("name", xmlText(each.name));
        if (!each.element.empty()) {
            xml.writeStartElement(xmlText(each.element));
            if (each.element != "system-out")
                xml.writeAttribute("message", xmlText(each.message));
            xml.writeCharacters(xmlText(each.details));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }
    xml.writeEndElement();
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
    return harmlessInTerminal(text + std::to_string(std::ranges::count_if(verdicts, &Verdict::passes))
                              + " of " + std::to_string(verdicts.size()) + " passed.\n");
}

std::string jsonReport(const std::vector<Verdict> &verdicts)
{
    Json results = Json::array();
    for (const Verdict &verdict : verdicts)
        results.append(toJson(verdict));
    return Json::object({{"passed", std::ranges::all_of(verdicts, &Verdict::passes)}, {"results", results}})
               .serialize()
         + '\n';
}

std::string junitReport(const std::vector<Verdict> &verdicts)
{
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuites");
    xml.writeAttribute("name", "sightglass-cli check");
    for (const Verdict &verdict : verdicts)
        writeSuite(xml, verdict);
    xml.writeEndDocument();
    return bytes.toStdString();
}

std::string counted(size_t count, const std::string &noun)
{
    return (count == 0 ? "no" : std::to_string(count)) + ' ' + noun + (count == 1 ? "" : "s");
}

} // namespace sightglass
