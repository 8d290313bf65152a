#include "core/protocols/acp/program_output.h"

#include "core/json/text.h"
#include "core/protocols/acp/wire.h"

namespace sightglass::acp {
namespace {

constexpr size_t keptBytes = 8192;

std::string_view tailOf(std::string_view text, size_t length)
{
    return text.substr(text.size() - std::min(text.size(), length));
}

void keepTail(std::string &kept, std::string_view more)
{
    kept += tailOf(more, keptBytes);
    kept.erase(0, kept.size() - std::min(kept.size(), keptBytes));
}

/// As many whole lines from its end as fit a short paragraph. A stack trace would push the cause out.
std::string lastLinesOf(std::string_view printed)
{
    constexpr size_t longestExcerpt = 500;
    const std::string text = withoutColours(printed);
    std::string excerpt;
    for (std::string_view rest = text; !rest.empty();) {
        const size_t start = rest.rfind('\n') + 1;
        const std::string_view line = rest.substr(start);
        rest = rest.substr(0, start == 0 ? 0 : start - 1);
        if (trimmed(line).empty() || (line.starts_with(' ') && trimmed(line).starts_with("at ")))
            continue;
        if (!excerpt.empty() && excerpt.size() + line.size() > longestExcerpt)
            break;
        excerpt.insert(0, '\n' + abbreviated(trimmed(line), longestExcerpt));
    }
    return excerpt;
}

} // namespace

void ProgramOutput::take(const Entry &entry)
{
    if (const auto *request = std::get_if<Entry::Request>(&entry.content)) {
        if (request->method == spawnMethod) {
            *this = {};
            m_outputLink = entry.link;
        } else if (request->method == standardErrorMethod) {
            m_errorLink = entry.link;
        }
    } else if (const auto *data = std::get_if<Entry::Data>(&entry.content)) {
        if (entry.link == m_errorLink)
            keepTail(m_errors, data->bytes);
        else if (entry.link == m_outputLink && !m_hasShakenHands)
            keepTail(m_output, data->bytes);
    }
}

ResponseEnd ProgramOutput::explain(const Entry::End &end) const
{
    std::string message = end.reason.empty() ? "The agent's program has ended." : end.reason;
    if (!m_hasShakenHands && end.cause != Entry::End::Cause::NeverConnected)
        message += " It had not answered the handshake: check that the command starts it in ACP mode.";
    return {.message = message + lastWords(), .details = details({})};
}

ResponseEnd ProgramOutput::explain(const Entry::GaveUp &why) const
{
    if (why.byUser)
        return {ending::stopped, why.reason};
    return {ending::truncated, why.reason + (why.code == noAnswerCode ? lastWords() : ""), why.code,
            details(why.details)};
}

std::string ProgramOutput::lastWords() const
{
    const std::string output = m_hasShakenHands ? "" : lastLinesOf(m_output);
    const std::string errors = lastLinesOf(m_errors);
    return (output.empty() ? "" : "\nIn place of JSON-RPC, it printed:" + output)
         + (errors.empty() ? "" : "\nIts standard error ends:" + errors);
}

std::string ProgramOutput::details(std::string own) const
{
    if (!trimmed(m_errors).empty())
        own += (own.empty() ? "" : "\n\n") + ("Standard error:\n" + withoutColours(trimmed(m_errors)));
    return own;
}

std::string withoutColours(std::string_view printed)
{
    constexpr std::string_view introducer = "\x1B[";
    std::string plain;
    for (size_t start = 0; (start = printed.find(introducer)) != std::string_view::npos;) {
        plain += printed.substr(0, start);
        const size_t last = printed.find_first_not_of("0123456789;?", start + introducer.size());
        printed = last == std::string_view::npos ? std::string_view() : printed.substr(last + 1);
    }
    return toValidUtf8(plain.append(printed));
}

} // namespace sightglass::acp
