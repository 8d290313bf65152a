#include "core/debugger/exchange.h"

#include "core/json/text.h"
#include "core/links/masking.h"

#include <algorithm>

namespace sightglass {
namespace {

bool isControl(unsigned char byte)
{
    return byte < ' ' || byte == 0x7F;
}

// A terminal acts on control characters when they are pasted, quoted or not, so those are spelt out.
std::string shellWord(std::string_view text)
{
    const bool spellsOut = std::ranges::any_of(text, isControl);
    std::string word = spellsOut ? "$'" : "'";
    for (const char letter : text) {
        if (spellsOut && (isControl(letter) || letter == '\'' || letter == '\\' || letter == '!'))
            word += QString::asprintf("\\%03o", unsigned(letter)).toStdString();
        else
            word += letter == '\'' ? "'\\''" : std::string(1, letter);
    }
    return word + '\'';
}

} // namespace

bool Exchange::seemsBuffered() const
{
    constexpr size_t fewestDeltas = 10;
    constexpr double shortestWait = 500;
    constexpr double bunchedShare = 0.9;
    return startedAt > 0 && deltaCount >= fewestDeltas && lastTextAt - startedAt >= shortestWait
        && double(bunchedDeltaCount) >= bunchedShare * double(deltaCount - 1);
}

std::string curlCommandOf(const Entry::Request &request)
{
    std::string command = "curl --no-buffer --globoff --request " + shellWord(request.method) + " --url "
                        + shellWord(request.url);
    for (const auto &[name, value] : request.headers) {
        // curl would read the headers from the file of that name.
        if (!name.starts_with('@'))
            command.append(" \\\n  --header ")
                .append(shellWord(std::string(name).append(": ").append(value)));
    }
    if (request.body)
        command += " \\\n  --data-raw " + shellWord(*request.body);
    return command;
}

Entry::Request withoutCredentials(Entry::Request request)
{
    request.url = maskedUrl(QUrl(QString::fromStdString(request.url)));
    for (auto &[name, value] : request.headers) {
        if (!isHarmlessHeader(toLowerAscii(name)))
            value = maskedValue;
    }
    if (request.body) {
        KnownSecrets secrets;
        for (Secret &secret : credentialsIn(Json::parseOrAbsent(*request.body))) {
            secret.standIn = standInFor(QString::fromStdString(secret.place));
            secrets.add(std::move(secret));
        }
        request.body = secrets.masked(std::move(*request.body));
    }
    return request;
}

Entry::Response withoutCredentials(Entry::Response response)
{
    for (auto &header : response.headers)
        header.first = toLowerAscii(header.first);
    return maskedResponse(std::move(response));
}

} // namespace sightglass
