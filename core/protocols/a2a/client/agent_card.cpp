#include "core/protocols/a2a/client/agent_card.h"

#include "core/clients/other_origin.h"
#include "core/clients/routes.h"
#include "core/format_message.h"
#include "core/json/text.h"
#include "core/links/safe_request.h"
#include "core/protocols/a2a/wire.h"

#include <algorithm>

namespace sightglass::a2a {
namespace {

struct Place {
    QUrl url;
    bool isAbove = false; ///< A card there may be that of another agent of the server.
};

QString pathOf(const QUrl &url)
{
    QString path = url.path(QUrl::FullyEncoded);
    while (path.endsWith(u'/'))
        path.chop(1);
    return path;
}

QList<Place> placesFor(const QUrl &url)
{
    if (url.fileName().endsWith(u".json"))
        return {{url}};
    const auto wellKnown = [](const QUrl &base, const char *name) {
        return requestFor(base, {".well-known", name}).url;
    };
    QList<Place> places = {{wellKnown(url, "agent-card.json")}, {wellKnown(url, "agent.json")}};
    const QString path = pathOf(url);
    QStringList above = {path.left(path.lastIndexOf(u'/')), QString()};
    above.removeDuplicates();
    above.removeAll(path);
    for (const QString &each : std::as_const(above)) {
        QUrl base = url;
        base.setPath(each, QUrl::StrictMode);
        places.append({wellKnown(base, "agent-card.json"), true});
    }
    return places;
}

/// Servers put the address that they listen on in their cards, which is often not the one that reaches them.
/// A card from elsewhere must not aim requests at this machine either.
QUrl reachableUrl(QUrl named, const QUrl &source)
{
    if (isThisMachine(named.host()) && (!isThisMachine(source.host()) || portOf(named) == portOf(source))) {
        named.setScheme(source.scheme());
        named.setHost(source.host());
        named.setPort(source.port());
    }
    if (originOf(named) == originOf(source)) {
        named.setUserInfo(source.userInfo(QUrl::FullyEncoded));
        if (!named.hasQuery() && source.hasQuery())
            named.setQuery(source.query(QUrl::FullyEncoded));
    }
    return named;
}

std::string a2uiExtensionOf(const Json &card)
{
    std::string newest;
    for (const Json &extension : card["capabilities"]["extensions"].items()) {
        const std::string &uri = extension["uri"].string();
        const bool fitsHeader = std::ranges::all_of(uri, [](char byte) { return byte > ' ' && byte != ','; });
        if (uri.starts_with("https://a2ui.org/a2a-extension/a2ui/") && fitsHeader)
            newest = std::max(newest, uri);
    }
    return newest;
}

/// Those that we speak, the best first.
std::vector<Endpoint> endpointsIn(const Json &card, const QUrl &source)
{
    std::vector<Endpoint> endpoints;
    const auto add = [&](const Json &offer, std::string_view binding, bool isCurrent) {
        const std::string name = toLowerAscii(binding);
        const bool isJsonRpc = name.empty() || name == "jsonrpc";
        const QUrl url = source.resolved(QUrl(textIn(offer["url"])));
        if (offer["url"].isString() && url.isValid() && (url.scheme() == u"http" || url.scheme() == u"https")
            && (isJsonRpc || name == "http+json"))
            endpoints.push_back({reachableUrl(url, source), isJsonRpc, isCurrent,
                                 card["capabilities"]["streaming"].isTrue(), offer["tenant"].string(),
                                 a2uiExtensionOf(card)});
    };
    for (const Json &offer : memberOf(card, "supportedInterfaces").items())
        add(offer, memberOf(offer, "protocolBinding").string(),
            !memberOf(offer, "protocolVersion").string().starts_with('0'));
    add(card, memberOf(card, "preferredTransport").string(), false);
    for (const Json &offer : memberOf(card, "additionalInterfaces").items())
        add(offer, offer["transport"].string(), false);
    std::ranges::stable_sort(endpoints, std::greater(),
                             [](const Endpoint &each) { return std::pair(each.isCurrent, each.isJsonRpc); });
    return endpoints;
}

std::optional<AgentCard> cardIn(const Reply &reply, const Place &place, const QUrl &pasted)
{
    const Json json = reply.json();
    const bool hasAddress = json["url"].isString() || memberOf(json, "supportedInterfaces").isArray();
    if (!reply.isOk() || !json["name"].isString() || !hasAddress
        || !(json["capabilities"].exists() || json["skills"].exists()))
        return std::nullopt;
    const std::vector<Endpoint> endpoints = endpointsIn(json, place.url);
    auto chosen = std::ranges::find_if(
        endpoints, [&](const Endpoint &each) { return pathOf(each.url) == pathOf(pasted); });
    if (chosen == endpoints.end() && place.isAbove)
        return std::nullopt;
    chosen = chosen == endpoints.end() ? endpoints.begin() : chosen;

    AgentCard card{{textIn(json["name"]).simplified(), textIn(json["description"]).trimmed()}};
    for (const Json &skill : json["skills"].items()) {
        for (const Json &example : skill["examples"].items())
            card.profile.examples.append(textIn(example).trimmed());
    }
    card.profile.examples.removeAll(QString());
    card.profile.examples.removeDuplicates();
    if (chosen != endpoints.end()) {
        card.endpoint = *chosen;
        card.profile.endpoint = chosen->url;
    }
    return card;
}

void tryPlaces(const QList<Place> &places, const QUrl &pasted, const std::optional<Reply> &firstReply,
               const Fetch &fetch,
               const std::function<void(const std::optional<AgentCard> &, const Reply &)> &handle)
{
    HttpRequest request{.method = "GET",
                        .url = places.first().url,
                        .headers = {{"accept", "application/json"}, {"a2a-version", "1.0"}}};
    fetch(std::move(request), [=](const Reply &reply) {
        const std::optional<AgentCard> card = cardIn(reply, places.first(), pasted);
        if (card || reply.status == 0 || places.size() == 1)
            handle(card, firstReply.value_or(reply));
        else
            tryPlaces(places.sliced(1), pasted, firstReply.value_or(reply), fetch, handle);
    });
}

} // namespace

void findCard(const QUrl &url, const Fetch &fetch,
              const std::function<void(const std::optional<AgentCard> &, const Reply &)> &handle)
{
    tryPlaces(placesFor(url), url, std::nullopt, fetch, handle);
}

ResponseEnd whyNoEndpoint(const std::optional<AgentCard> &card, const Reply &reply)
{
    if (card)
        return {ending::refused,
                formatMessage(QObject::tr("The agent's card offers neither JSON-RPC nor HTTP+JSON at an http "
                                          "or https URL, and Sightglass speaks only those."))};
    ResponseEnd why = reply.failure();
    if (reply.isOk() || reply.isNotFound())
        why.message =
            formatMessage(QObject::tr("There is no A2A agent card below this address. Enter the URL of the "
                                      "card itself, which usually ends in /.well-known/agent-card.json."));
    return why;
}

} // namespace sightglass::a2a
