#include "core/protocols/aisdk/client/discovery.h"

#include "core/protocols/aisdk/recognition.h"
#include "core/protocols/aisdk/ui_message.h"
#include "core/transformers/refusal.h"

#include <QRegularExpression>

namespace sightglass::aisdk {
namespace {

/// The usual route reads `parts` unchecked, and its framework answers the exception with a bare 500. That
/// tells nothing and allows no second try, so at such an address the first request has what both protocols
/// need. Elsewhere it stays plain, since an AG-UI server may refuse members that it does not know.
void widenGuess(HttpRequest &request)
{
    static const QRegularExpression usualRoute(QStringLiteral("/api/chat(/|$)"));
    Json body = Json::parseOrAbsent(request.body.value_or(""));
    if (!request.url.path().contains(usualRoute) || !body["messages"].isArray())
        return;
    for (Json &message : body.edit("messages")->editItems())
        message.set("parts", uiMessageOf(message)["parts"]);
    body.set("id", body["threadId"]);
    body.set("trigger", "submit-message");
    for (const Json extra = body["forwardedProps"]; const auto &[key, value] : extra.members()) {
        if (!body[key].exists())
            body.set(key, value);
    }
    request.body = body.serialize();
}

bool recogniseRefusal(const Reply &reply)
{
    // The SDK's own checks, which precede any model call, whatever status their exception is given.
    static const QRegularExpression ownCheck(QStringLiteral(
        R"((?s)\b(convertToModelMessages|(safeV|v)alidateUIMessages)\b|\AType validation failed.*"path": \[\s*\d+,\s*"parts"\s*\])"));
    // An app's schema, in zod or pydantic.
    static const QRegularExpression schema(QStringLiteral(
        R"(\bmessages?(\.\d+|\[\d+\])?\.parts\b|(^|; )\d+\.parts:|"path":\s*\[\s*("messages",\s*)?\d+,\s*"parts"\s*\]|\bUIMessage\b|\bsubmit-message\.|discriminator 'trigger')"));
    // A list of errors may quote the request, so only its own words count.
    const std::string words = errorMessageIn(reply.json());
    const QString text = QString::fromStdString(words.empty() ? reply.body : words);
    const bool isOfRequest = reply.status == 400 || reply.status == 422;
    return ((isOfRequest || reply.status == 500) && text.contains(ownCheck))
        || (isOfRequest && (text.contains(schema) || !headerValue(reply.headers, streamHeader).empty()));
}

} // namespace

const ServerDiscovery serverDiscovery = {.recogniseRefusal = recogniseRefusal, .widenGuess = widenGuess};

} // namespace sightglass::aisdk
