#include "core/transcript/markdown_export.h"

#include "core/json/text.h"
#include "core/transcript/surface_text.h"

#include <algorithm>
#include <utility>

namespace sightglass {
namespace {

std::vector<std::string_view> linesOf(std::string_view text)
{
    std::vector<std::string_view> lines;
    for (size_t start = 0; start < text.size();) {
        const size_t end = std::min(text.find('\n', start), text.size());
        lines.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return lines;
}

/// Plain text on one line.
std::string escaped(std::string_view text)
{
    constexpr std::string_view marks = "\\`*_[]<>#|~&";
    std::string result;
    for (const char letter : trimmed(text)) {
        const bool opensList = result.empty() && (letter == '-' || letter == '+' || letter == '=');
        if (opensList || marks.find(letter) != std::string_view::npos)
            result += '\\';
        result += letter == '\n' || letter == '\r' ? ' ' : letter;
    }
    return result;
}

std::string fenced(const std::string &text)
{
    std::string fence = "```";
    while (text.find(fence) != std::string::npos)
        fence += fence;
    const Json json = Json::parseOrAbsent(text);
    if (json.isObject() || json.isArray())
        return fence + "json\n" + json.serialize(Json::Layout::Indented) + '\n' + fence;
    return fence + '\n' + text + (text.ends_with('\n') ? "" : "\n") + fence;
}

/// The user's text is plain. Several lines keep their breaks and indentation only in a fence.
std::string plain(const std::string &text)
{
    return trimmed(text).find('\n') == std::string_view::npos ? escaped(text) : fenced(text);
}

/// A message that broke off inside a code block would swallow all that follows it.
std::string withFenceClosed(const std::string &markdown)
{
    std::string_view open;
    for (const std::string_view whole : linesOf(markdown)) {
        const std::string_view line = trimmed(whole);
        if (!line.starts_with("```") && !line.starts_with("~~~"))
            continue;
        const std::string_view fence = line.substr(0, line.find_first_not_of(line.front()));
        if (open.empty() && line.find('`', fence.size()) == std::string_view::npos)
            open = whole.substr(0, whole.find(fence) + fence.size());
        else if (fence == line && fence.starts_with(trimmed(open)))
            open = {};
    }
    return open.empty() ? markdown : markdown + (markdown.ends_with('\n') ? "" : "\n") + std::string(open);
}

std::string asReasoning(const std::string &text)
{
    std::string quote = "> **Reasoning**\n>";
    for (const std::string_view line : linesOf(text))
        quote.append("\n> ").append(line);
    return quote;
}

std::string_view verdictText(const ApprovalRow &approval)
{
    if (!approval.verdict)
        return "Not answered";
    switch (*approval.verdict) {
    case Answer::Kind::Approve:
        return "Approved";
    case Answer::Kind::Reject:
        return "Rejected";
    case Answer::Kind::Dismiss:
        return "Dismissed";
    case Answer::Kind::Continue:
        return "Continued";
    case Answer::Kind::Step:
        return "Stepped";
    case Answer::Kind::Respond:
        break;
    }
    return "Answered";
}

class Writer
{
public:
    void paragraph(std::string_view text)
    {
        if (!trimmed(text).empty())
            m_text.append(m_text.empty() ? "" : "\n").append(text).append(text.ends_with('\n') ? "" : "\n");
    }

    void write(const Row &row)
    {
        row.kind.visit([&](const auto &kind) { write(row, kind); });
    }

    std::string text() const { return toValidUtf8(m_text); }

private:
    void label(std::string_view name, std::string_view value = {})
    {
        paragraph("**" + std::string(name) + (value.empty() ? "**" : ":** " + escaped(value)));
    }
    void code(const std::string &text) { paragraph(text.empty() ? "" : fenced(text)); }
    void code(const Json &json) { code(json.exists() ? json.toText() : std::string()); }

    void write(const Row &row, const TextRow &text)
    {
        paragraph(row.speaker == Speaker::User ? plain(row.text.read()) : withFenceClosed(row.text.read()));
        if (text.standing == Standing::Incomplete)
            paragraph("*Incomplete*");
    }
    void write(const Row &row, const ReasoningRow &)
    {
        paragraph(row.text.empty() ? "" : asReasoning(row.text.read()));
    }
    void write(const Row &row, const ToolRow &tool)
    {
        label("Tool call", tool.name);
        paragraph(tool.facts->title == tool.name ? "" : plain(tool.facts->title));
        code(row.text.read());
        if (tool.result) {
            label(row.progress == Progress::Failed ? "Failed" : "Result");
            code(tool.result->read());
        }
    }
    void write(const Row &row, const StepRow &step)
    {
        label(step.waiting == StepRow::Waiting::ToBegin ? "Planned step" : "Step", row.text.read());
        paragraph(plain(step.summary));
    }
    void write(const Row &row, const SubagentRow &subagent)
    {
        label("Subagent", subagent.name);
        paragraph(plain(row.text.read()));
        code(subagent.result.read());
    }
    void write(const Row &, const ActivityRow &activity)
    {
        label("Activity", activity.type);
        code(activity.content);
    }
    void write(const Row &row, const ApprovalRow &approval)
    {
        label("Question", approval.question.prompt);
        for (const Question::Action &action : approval.question.actions) {
            label("Action", action.name);
            code(action.arguments);
        }
        label(verdictText(approval));
        code(row.text.read());
    }
    void write(const Row &row, const ErrorRow &error)
    {
        label("Error", row.text.read());
        code(error.details);
    }
    void write(const Row &row, const MediaRow &media)
    {
        if (media.mimeType == citationType)
            label("Source", std::string(trimmed(row.text.read() + ' ' + media.location)));
        else
            label("Attachment", row.text.empty() ? media.mimeType : row.text.read());
    }
    void write(const Row &, const SurfaceRow &surface)
    {
        for (const std::string &each : stringsOf(surface, a2ui::Strings::All))
            paragraph(withFenceClosed(each));
    }
    void write(const Row &row, const FileRow &) { label("Changed", row.text.read()); }
    void write(const Row &, const CheckpointRow &) {}
    void write(const Row &, const PreviewRow &) {}
    /// Any other row is a quiet line.
    void write(const Row &row, const auto &)
    {
        paragraph(trimmed(row.text.read()).empty() ? "" : '*' + escaped(row.text.read()) + '*');
    }

    std::string m_text;
};

} // namespace

std::string markdownOf(std::span<const Row> rows, std::string_view agentName, std::string_view title)
{
    Writer writer;
    if (!title.empty())
        writer.paragraph("# " + escaped(title));
    std::optional<Speaker> speaker;
    for (const Row &row : rows) {
        if (std::exchange(speaker, row.speaker) != row.speaker && !agentName.empty())
            writer.paragraph("## " + (row.speaker == Speaker::User ? "You" : escaped(agentName)));
        writer.write(row);
    }
    return writer.text();
}

std::span<const Row> turnAround(std::span<const Row> rows, size_t index)
{
    const auto differs = [speaker = rows[index].speaker](const Row &row) { return row.speaker != speaker; };
    const auto at = rows.begin() + std::ptrdiff_t(index);
    return {std::find_if(std::reverse_iterator(at), rows.rend(), differs).base(),
            std::find_if(at, rows.end(), differs)};
}

} // namespace sightglass
