#include "core/transformers/refusal.h"

#include "core/events/rules.h"
#include "core/journal/framer.h"
#include "core/json/text.h"

namespace sightglass {
namespace {

constexpr size_t longestQuotation = 300;

std::string_view meaningOf(int status)
{
    switch (status) {
    case 400:
    case 422:
        return "The server did not accept the request";
    case 401:
        return "The server wants credentials, such as an Authorization header";
    case 403:
        return "The server does not allow this request";
    case 404:
        return "The server has no agent at this address";
    case 405:
        return "This address does not take an agent's requests";
    case 413:
        return "The request is too large for the server";
    case 429:
        return "The server is limiting requests";
    default:
        if (status >= 300 && status < 400)
            return "The server points to another address";
        return status >= 500 ? "The server failed" : "The server refused the request";
    }
}

/// A list of validation errors, from pydantic (`loc`, `msg`) or zod (`path`, `message`).
std::string describeIssues(const Json &issues)
{
    std::string text;
    for (const Json &issue : issues.items()) {
        std::string place;
        for (const Json &part : issue[issue["loc"].exists() ? "loc" : "path"].items())
            place += (place.empty() ? "" : ".") + part.toText();
        const std::string message = issue["msg"].isString() ? issue["msg"].string() : errorMessageIn(issue);
        text.append(text.empty() ? "" : "; ").append(place).append(place.empty() ? "" : ": ").append(message);
    }
    return text;
}

std::string titleOfPage(std::string_view page)
{
    const std::string lower = toLowerAscii(page);
    const size_t start = lower.find('>', lower.find("<title"));
    const size_t end = lower.find("</title", start);
    return end == std::string::npos ? "" : std::string(page.substr(start + 1, end - start - 1));
}

std::string onOneLine(std::string_view text)
{
    std::string line;
    for (const char character : trimmed(text)) {
        const bool isSpace = static_cast<unsigned char>(character) <= ' ';
        if (!isSpace || !line.ends_with(' '))
            line += isSpace ? ' ' : character;
    }
    return abbreviated(line, longestQuotation);
}

} // namespace

std::string errorMessageIn(const Json &error)
{
    if (!error.isObject())
        return error.isArray() ? describeIssues(error) : error.string();
    for (const std::string_view key : {"issues", "message", "errorText", "error", "detail"}) {
        if (std::string message = errorMessageIn(error[key]); !message.empty())
            return message;
    }
    return {};
}

std::string codeOfStatus(int status)
{
    return "HTTP " + std::to_string(status);
}

ResponseEnd describeRefusal(int status, std::string_view body)
{
    const std::string details = toValidUtf8(trimmed(body));
    const bool isPage = details.starts_with('<');
    std::string words = isPage ? titleOfPage(details) : errorMessageIn(Json::parseOrAbsent(details));
    words = onOneLine(words.empty() && !isPage ? details : words);

    const std::string code = codeOfStatus(status);
    std::string sentence;
    if (status >= 300)
        sentence = std::string(meaningOf(status)) + " (" + code + ")";
    else if (isPage)
        sentence = "This address serves a web page (HTML), not an agent's event stream";
    else
        sentence = "The server answered with something other than an event stream";
    return {ending::refused, sentence + (words.empty() ? "." : ": " + words), code, details};
}

void reportFrameTooLarge(Checker &checker)
{
    checker.report(rules::frameTooLarge,
                   "A frame is larger than " + std::to_string(maxFrameBytes >> 20) + " MiB.");
}

} // namespace sightglass
