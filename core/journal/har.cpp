#include "core/journal/har.h"

#include "core/journal/base64.h"
#include "core/journal/capture.h"
#include "core/journal/framer.h"
#include "core/json/text.h"

#include <QUrl>

#include <algorithm>

namespace sightglass {
namespace {

bool isStream(const Json &exchange)
{
    const Json &content = exchange["response"]["content"];
    const std::string mediaType = mediaTypeOf(content["mimeType"].string());
    return mediaType == sseMediaType || mediaType == jsonLinesMediaType || mediaType == protobufMediaType
        || mediaType == "application/x-ndjson" || trimmed(content["text"].string()).starts_with("data: {");
}

bool isPost(const Json &exchange)
{
    return exchange["request"]["method"].is("POST");
}

// An archive is full of cookies and tokens, under any name.
Entry::Request requestOf(const Json &request)
{
    const QUrl url = QUrl(QString::fromStdString(request["url"].string()))
                         .adjusted(QUrl::RemoveUserInfo | QUrl::RemoveQuery | QUrl::RemoveFragment);
    Entry::Request result{request["method"].string(), url.toEncoded().toStdString()};
    for (const Json &header : request["headers"].items()) {
        const std::string name = toLowerAscii(header["name"].string());
        if (name == "accept" || name == "content-type")
            result.headers.emplace_back(name, header["value"].string());
    }
    if (const Json &body = request["postData"]["text"]; body.isString())
        result.body = body.string();
    return result;
}

std::string bodyOf(const Json &exchange)
{
    const Json &content = exchange["response"]["content"];
    const std::string &text = content["text"].string();
    std::string body = content["encoding"].is("base64") ? fromBase64(text).value_or("") : text;
    if (!body.empty())
        return body;
    // Chrome keeps the events of a stream apart from its body.
    for (const Json &message : exchange["_eventSourceMessages"].items()) {
        if (const std::string &name = message["eventName"].string(); !name.empty() && name != "message")
            body += "event: " + name + '\n';
        body += "data: ";
        for (const char letter : message["data"].string())
            body += letter == '\n' ? "\ndata: " : std::string(1, letter);
        body += "\n\n";
    }
    return body;
}

/// The exchanges that are whole, of an archive that is not.
Json salvagedExchanges(std::string_view text)
{
    Json exchanges = Json::array();
    const size_t list = text.find('[', text.find("\"entries\""));
    if (list != std::string_view::npos) {
        makeJsonFramer()->feed(text.substr(list), [&](const Frame &frame) {
            if (Json exchange = Json::parseOrAbsent(frame.data); exchange.isObject())
                exchanges.append(std::move(exchange));
        });
    }
    return exchanges;
}

} // namespace

bool isHar(std::string_view text)
{
    constexpr size_t longestOpening = 200;
    std::string opening(text.substr(0, longestOpening));
    std::erase_if(opening, [](char letter) {
        return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
    });
    return opening.starts_with(R"({"log":{)");
}

Result<Recording> recordingOfHar(std::string_view text)
{
    std::vector<Entry> entries;
    std::vector<std::string> warnings;
    const Result<Json> archive = Json::parse(text);
    if (!archive)
        warnings.push_back("The HAR file is damaged, and only its whole requests are read: "
                           + archive.error().message + ".");
    Json streams = archive ? (*archive)["log"]["entries"] : salvagedExchanges(text);
    std::erase_if(streams.editItems(), std::not_fn(isStream));
    // A run is started with a POST. What a page only listens to is something else, such as hot reloading.
    if (std::ranges::any_of(streams.items(), isPost))
        std::erase_if(streams.editItems(), std::not_fn(isPost));
    if (streams.size() == 0)
        return Error{archive ? "it is a HAR file in which no response is an event stream"
                             : "it is a damaged HAR file: " + archive.error().message};

    for (int64_t link = 1; const Json &exchange : streams.items()) {
        Entry::Request request = requestOf(exchange["request"]);
        const std::string body = bodyOf(exchange);
        if (body.empty()) {
            warnings.push_back("The browser did not save the stream from " + abbreviated(request.url, 200)
                               + ".");
            continue;
        }
        const auto add = [&](auto content) {
            entries.push_back({.link = link, .content = std::move(content)});
        };
        const Json &response = exchange["response"];
        add(std::move(request));
        // A browser gives a request that was aborted the status 0.
        const int status = int(response["status"].toInteger().value_or(0));
        add(Entry::Response{status == 0 ? 200 : status,
                            {{"content-type", response["content"]["mimeType"].string()}}});
        for (size_t offset = 0; offset < body.size(); offset += bytesPerEntry)
            add(Entry::Data{body.substr(offset, bytesPerEntry)});
        add(Entry::End{});
        ++link;
    }
    if (entries.empty())
        return Error{"it is a HAR file whose event streams have no content; export it with content, once "
                     "they have ended"};
    return Recording{.journal = std::make_shared<MemoryJournal>(std::move(entries), std::move(warnings))};
}

} // namespace sightglass
