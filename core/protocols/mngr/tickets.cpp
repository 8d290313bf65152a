#include "core/protocols/mngr/tickets.h"

#include "core/json/text.h"

#include <algorithm>

namespace sightglass::mngr {
namespace {

using extension::Task;
using extension::TaskStatus;

constexpr std::string_view blanks = " \t\r\n";
constexpr size_t none = std::string_view::npos;

std::string_view takeWord(std::string_view &text)
{
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(blanks));
    text.remove_prefix(word.size());
    return word;
}

/// What follows each `marker` on its line.
std::vector<std::string_view> after(std::string_view marker, std::string_view text, bool startsLine)
{
    std::vector<std::string_view> rests;
    for (size_t at = text.find(marker); at != none; at = text.find(marker, at + marker.size())) {
        constexpr size_t longestLine = 4096;
        const std::string_view rest = text.substr(at + marker.size(), longestLine);
        if (!startsLine || at == 0 || text[at - 1] == '\n')
            rests.push_back(rest.substr(0, rest.find('\n')));
    }
    return rests;
}

std::string quotedIn(std::string_view arguments)
{
    const size_t start = arguments.find_first_of("\"'");
    const size_t end = start == none ? none : arguments.find(arguments[start], start + 1);
    return end == none ? "" : std::string(arguments.substr(start + 1, end - start - 1));
}

} // namespace

std::vector<Task> Tickets::read(std::string_view output, std::string_view command)
{
    std::vector<Task> news;
    readArguments(output, command, news);
    readDescriptions(output, news);
    for (std::string_view rest : after("Created ", output, true)) {
        const std::string_view id = takeWord(rest);
        if (id.ends_with(':') && isStep(id.substr(0, id.size() - 1)))
            news.push_back({.id = std::string(id.substr(0, id.size() - 1)),
                            .title = std::string(trimmed(rest)),
                            .status = TaskStatus::Planned});
    }
    readTransitions(output, news);
    return news;
}

bool Tickets::isStep(std::string_view id) const
{
    constexpr std::string_view infix = "-step-";
    const size_t at = id.rfind(infix);
    const std::string_view suffix = at == none ? "" : id.substr(at + infix.size());
    return m_described.contains(id)
        || (!suffix.empty() && suffix.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") == none);
}

void Tickets::readDescriptions(std::string_view output, std::vector<Task> &news)
{
    for (std::string_view rest : after("tk-step ", output, true)) {
        const std::string id(takeWord(rest));
        const std::string_view field = takeWord(rest);
        if (field != "title:" && field != "summary:")
            continue;
        m_described.insert(id);
        Task &step = news.emplace_back(Task{id});
        (field == "title:" ? step.title : step.summary) = trimmed(rest);
    }
}

void Tickets::readTransitions(std::string_view output, std::vector<Task> &news) const
{
    for (std::string_view rest : after("Updated ", output, false)) {
        const std::string_view id = takeWord(rest);
        const std::string_view status = takeWord(rest) == "->" ? takeWord(rest) : "";
        const bool opens = status.starts_with("in_progress");
        if (isStep(id) && (opens || status.starts_with("closed")))
            news.push_back({.id = std::string(id), .status = opens ? TaskStatus::Active : TaskStatus::Done});
    }
}

/// In transcripts from before the system interface's commit 4fd36c3 the tool may print only ids, and the
/// words are then those that it was called with.
void Tickets::readArguments(std::string_view output, std::string_view command, std::vector<Task> &news) const
{
    if (command.find("tk ") == none)
        return;
    const bool isOlder = output.find("Created ") == none;
    for (const std::string_view arguments : after("tk create ", isOlder ? command : "", false)) {
        std::string_view id = takeWord(output);
        while (!id.empty() && !isStep(id))
            id = takeWord(output);
        if (!id.empty())
            news.push_back(
                {.id = std::string(id), .title = quotedIn(arguments), .status = TaskStatus::Planned});
    }
    for (std::string_view arguments : after("tk close ", command, false)) {
        if (const std::string_view id = takeWord(arguments); isStep(id))
            news.push_back({.id = std::string(id), .summary = quotedIn(arguments)});
    }
}

bool isBookkeeping(std::string_view command)
{
    if (const std::string_view tool = takeWord(command); tool != "tk" && tool != "ticket")
        return false;
    std::string_view verb = takeWord(command);
    if (verb == "super")
        verb = takeWord(command);
    return verb == "create" || verb == "start" || verb == "close";
}

} // namespace sightglass::mngr
