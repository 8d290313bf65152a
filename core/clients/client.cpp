#include "core/clients/client.h"

#include "core/clients/entered_secrets.h"
#include "core/clients/secrets.h"
#include "core/format_message.h"
#include "core/links/credentials.h"
#include "core/links/known_secrets.h"
#include "core/links/process_request.h"
#include "core/surfaces/action.h"

#include <algorithm>

#include <utility>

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
    request.secrets = std::make_shared<KnownSecrets>();
    for (Secret &secret : secretsOf(connection))
        request.secrets->add(std::move(secret));
    return request;
}

ProcessRequest processRequestOf(const Connection &connection)
{
    const Command command = withEnvironmentInVariables(connection.command.value_or(Command()));
    ProcessRequest request{command.words.value(0), command.words.mid(1), command.folder};
    for (const Variable &variable : command.environment)
        request.environment.insert(variable.name, variable.value);
    request.idleTimeout = connection.idleTimeout;
    return request;
}

Client::Client()
{
    connect(&m_links, &Links::entryMade, this, &Client::report);
}

void Client::setConnection(const Connection &connection)
{
    restoreSecrets(secretsOf(connection));
    m_connection = withEnvironmentInJson(connection);
}

void Client::restoreSecrets(const std::vector<Secret> &secrets)
{
    for (const Secret &secret : secrets)
        m_links.secrets().add(secret);
}

void Client::recallSecrets(const History &history)
{
    m_links.secrets().setLeadIns(leadInsOfLostSecrets(history.messages, m_links.secrets()));
}

void Client::noteSecretsIn(const History &history, const std::vector<Answer> &answers)
{
    for (const Answer &answer : answers) {
        const auto question = std::ranges::find(history.questions, answer.questionId, &Question::id);
        if (question != history.questions.end())
            enter(secretsIn(*question, answer));
    }
}

void Client::noteSecretsIn(const UserMessage &message)
{
    enter(credentialsIn(message.input));
}

Result<> Client::checkSecretsIn(const Json &json) const
{
    if (m_links.secrets().canReveal(json.serialize()))
        return {};
    return Error{
        formatMessage(QObject::tr("Nothing was sent, because it held a secret that is no longer available. "
                                  "Enter that secret again."))};
}

void Client::enter(std::vector<Secret> secrets)
{
    for (Secret &secret : secrets) {
        secret.standIn = randomStandIn();
        if (!m_links.secrets().hides(secret) && m_links.secrets().add(secret))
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

Result<> Client::answer(const History &, const std::vector<Answer> &)
{
    return Error{formatMessage(QObject::tr("This protocol has no way to answer a run that has ended."))};
}

Result<> Client::reply(const Question &, const Answer &)
{
    return Error{formatMessage(QObject::tr("This protocol has no way to answer while a run is going."))};
}

Result<> Client::retry(const History &)
{
    return Error{formatMessage(QObject::tr("This protocol has no way to try a run again. Send a message."))};
}

Result<> Client::restart(const History &, const TurnStart &, const Json &)
{
    return Error{formatMessage(QObject::tr("This protocol has no way to repeat a turn. Send a message."))};
}

Result<> Client::fork(const History &, const TurnStart &, const std::string &)
{
    return Error{formatMessage(QObject::tr("This protocol has no way to start a run from a checkpoint."))};
}

Result<> Client::choose(const History &, const std::string &, const std::string &)
{
    return Error{formatMessage(QObject::tr("This protocol has no way to change an agent's settings."))};
}

Result<> Client::load(const History &, const std::string &)
{
    return Error{formatMessage(QObject::tr("This protocol has no way to read a thread from the server."))};
}

void Client::setReconnecting(bool isReconnecting)
{
    if (std::exchange(m_isReconnecting, isReconnecting) != isReconnecting)
        emit reconnectingChanged();
}

void Client::note(Entry::Content content)
{
    emit entryMade(m_links.entryOutsideLinks(std::move(content)));
}

HttpLink *Client::open(HttpRequest request, const std::optional<std::string> &parentRun)
{
    request.parentRun = parentRun;
    if (m_requestFilter)
        m_requestFilter(request);
    return m_links.openHttp(requestOver(m_connection, std::move(request)));
}

} // namespace sightglass
