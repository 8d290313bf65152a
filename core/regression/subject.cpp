#include "core/regression/subject.h"

#include "core/approvals/visible_text.h"
#include "core/compare/call_index.h"
#include "core/json/text.h"

#include <algorithm>

namespace sightglass {
namespace {

std::vector<Json> openCallsIn(std::span<const Row> rows)
{
    std::vector<Json> calls;
    for (auto row = rows.rbegin(); row != rows.rend() && row->speaker != Speaker::User; ++row) {
        if (const auto *call = row->as<ToolRow>(); call && !call->result)
            calls.push_back(callOf(*row));
    }
    return calls;
}

std::string callInWords(const Json &call)
{
    return call["tool"].string() + ' ' + call["arguments"].toText();
}

} // namespace

std::string Subject::description() const
{
    constexpr size_t longest = 600;
    std::string words = call.exists() ? callInWords(call) : "";
    for (const std::string &more : {prompt.empty() ? "" : "“" + prompt + "”", details.toText()})
        words += more.empty() ? "" : ' ' + more;
    for (const Json &open : openCalls)
        words += " (before " + callInWords(open) + ')';
    return visibleText(abbreviated(trimmed(words), longest)).toStdString();
}

bool Subject::operator==(const Subject &other) const
{
    return kind == other.kind && call == other.call && prompt == other.prompt && details == other.details
        && std::ranges::is_permutation(openCalls, other.openCalls);
}

std::vector<Subject> subjectsOf(const Question &question, std::span<const Row> rows)
{
    const Subject inWords{.kind = question.kind,
                          .prompt = question.prompt,
                          .details = CallIndex(rows).resolve(question.details)};
    std::vector<Subject> subjects;
    for (const Question::Action &action : question.actions) {
        const bool saysAll = question.kind == Question::Kind::ToolResult
                          || (question.kind == Question::Kind::Approval && action.arguments.exists());
        Subject &subject = subjects.emplace_back(saysAll ? Subject{question.kind} : inWords);
        subject.call = Json::object(
            {{"tool", action.name}, {"arguments", action.arguments}, {"changes", action.facts.changes}});
    }
    if (subjects.empty())
        subjects.emplace_back(inWords).openCalls = openCallsIn(rows);
    return subjects;
}

Subject subjectOfCall(const Row &toolRow)
{
    Subject subject{.call = callOf(toolRow)};
    subject.call.set("changes", toolRow.as<ToolRow>()->facts->changes);
    return subject;
}

Json contentOf(const SurfaceRow &surface)
{
    return Json::array({surface.definition, surface.data});
}

} // namespace sightglass
