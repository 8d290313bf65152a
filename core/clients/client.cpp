#include "core/clients/client.h"

#include "core/clients/entered_secrets.h"
#include "core/clients/secrets.h"
#include "core/format_message.h"
#include "core/journal/clock.h"
#include "core/links/http_link.h"
#include "core/surfaces/action.h"

#include <algorithm>

namespace sightglass {
namespace {

Headers mergedHeaders(const QList<Header> &chosen, Headers defaults)
{
    Headers headers;
    for (const Header &header : chosen)
        headers.emplace_back(header.name.toLower().toStdString(),
                             withEnvironment(header.value).toStdString());
    defaults.emplace_back("user-agent", "Sightglass/" SIGHTGLASS_VERSION);
    for (auto &header : defaults) {
        if (std::ranges::find(headers, header.first, &Headers::value_type::first) == headers.end())
            headers.push_back(std::move(header));
    }
    return headers;
}

} // namespace

HttpRequest requestOver(const Connection &connection, HttpRequest request)
{
    request.headers = mergedHeaders(connection.headers, std::move(request.headers));
    request.idleTimeout = connection.idleTimeout;
    request.caFile = connection.caFile;
    if (!request.secrets) {
        request.secrets = std::make_shared<KnownSecrets>();
        for (Secret &secret : secretsOf(connection))
            request.secrets->add(std::move(secret));
    }
    return request;
}

Client::Client()
    : m_secrets(std::make_shared<KnownSecrets>())
{
}

void Client::setConnection(const Connection &connection)
{
    restoreSecrets(secretsOf(connection));
    m_connection = withEnvironmentInJson(connection);
}

void Client::restoreSecrets(const std::vector<Secret> &secrets)
{
    for (const Secret &secret : secrets)
        m_secrets->add(secret);
}

void Client::recallSecrets(const History &history)
{
    m_secrets->setLeadIns(leadInsOfLostSecrets(history.messages, *m_secrets));
}

void Client::noteSecretsIn(const History &history, const std::vector<Answer> &answers)
{
    for (const Answer &answer : answers) {
        const auto question = std::ranges::find(history.questions, answer.questionId, &Question::id);
        if (question != history.questions.end())
            enter(secretsIn(*question, answer));
    }
}

Result<> Client::checkSecretsIn(const Json &json) const
{
    if (m_secrets->canReveal(json.serialize()))
        return {};
    return Error{
        formatMessage(QObject::tr("Nothing was sent, because it held a secret that is no longer available. "
                                  "Enter that secret again."))};
}

void Client::enter(std::vector<Secret> secrets)
{
    for (Secret &secret : secrets) {
        secret.standIn = randomStandIn();
        if (!m_secrets->hides(secret) && m_secrets->add(secret))
            emit secretEntered(secret);
    }
}

Result<> Client::act(const History &history, const a2ui::Action &action)
{
    enter(secretsIn(action));
    return sendAction(history, action);
}

Result<> Client::sendAction(const History &history, const a2ui::Action &action)
{
    return send(history, {QString::fromStdString(action.payload.serialize())});
}

Result<> Client::reply(const Question &, const Answer &)
{
    return Error{formatMessage(QObject::tr("This protocol has no way to answer while a run is going."))};
}

Result<> Client::fork(const History &, const TurnStart &, const std::string &)
{
    return Error{formatMessage(QObject::tr("This protocol has no way to start a run from a checkpoint."))};
}

Result<> Client::load(const std::string &)
{
    return Error{formatMessage(QObject::tr("This protocol has no way to read a thread from the server."))};
}

void Client::setBlocked(bool blocked)
{
    if (std::exchange(m_isBlocked, blocked) == blocked)
        return;
    for (HttpLink *stream : findChildren<HttpLink *>(Qt::FindDirectChildrenOnly))
        stream->setBlocked(blocked);
    if (!blocked)
        emit resumed();
}

void Client::setAwaitingReply(bool isAwaiting)
{
    for (HttpLink *link : findChildren<HttpLink *>(Qt::FindDirectChildrenOnly))
        link->setAwaitingReply(isAwaiting);
}

void Client::note(decltype(Entry::content) content)
{
    for (const Entry &entry : Masker(m_secrets).take({currentTime(), ++m_lastLink, std::move(content)}))
        emit entryMade(entry);
}

HttpLink *Client::open(HttpRequest request, const std::optional<std::string> &parentRun)
{
    request.secrets = m_secrets;
    auto *stream = new HttpLink(requestOver(m_connection, std::move(request)), ++m_lastLink, this);
    connect(stream, &HttpLink::entryMade, this, [this, stream, parentRun](const Entry &entry) {
        if (!stream->isOpen())
            stream->deleteLater();
        if (parentRun && std::holds_alternative<Entry::Request>(entry.content)) {
            Entry branching = entry;
            std::get<Entry::Request>(branching.content).parentRun = parentRun;
            report(branching);
        } else {
            report(entry);
        }
    });
    if (m_ignoresKeepAlives)
        stream->ignoreKeepAlives();
    stream->setBlocked(m_isBlocked);
    stream->start();
    return stream;
}

} // namespace sightglass
