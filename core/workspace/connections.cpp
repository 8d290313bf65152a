#include "core/workspace/connections.h"

#include "core/clients/secrets.h"
#include "core/store/store.h"
#include "core/workspace/connection_json.h"

#include <QUuid>

namespace sightglass {
namespace {

/// What the keychain holds for a connection; empty if it has no secret.
QString keychainEntryOf(const Connection &connection)
{
    if (withoutSecrets(connection) == connection)
        return {};
    return QString::fromStdString(toJson(Connection{.url = connection.url,
                                                    .configurable = connection.configurable,
                                                    .extraInput = connection.extraInput,
                                                    .headers = connection.headers})
                                      .serialize());
}

} // namespace

Connections::Connections(Store &store, const QList<Json> &stored, std::unique_ptr<Keychain> keychain)
    : m_store(store)
    , m_keychain(std::move(keychain))
{
    for (const Json &json : stored) {
        const Item &item = m_items.emplace_back(Item{connectionFromJson(json), json["listed"].isTrue()});
        if (m_keychain && lacksSecrets(item.connection))
            readSecrets(item.connection.id);
    }
}

QList<Connection> Connections::all() const
{
    QList<Connection> listed;
    for (const Item &item : m_items) {
        if (item.isListed)
            listed.append(item.connection);
    }
    return listed;
}

Connection Connections::find(const QString &id) const
{
    const auto found = std::ranges::find(m_items, id, [](const Item &item) { return item.connection.id; });
    return found == m_items.end() ? Connection() : found->connection;
}

Connection Connections::save(Connection connection)
{
    const auto isSame = [&](const Item &item) {
        const Connection &other = item.connection;
        return connection.isScripted ? other.isScripted
                                     : other.url == connection.url && other.agent == connection.agent
                                           && other.tapPort == connection.tapPort;
    };
    if (const auto same = std::ranges::find_if(m_items, isSame);
        connection.id.isEmpty() && same != m_items.end())
        connection.id = same->connection.id;
    return put({std::move(connection)});
}

Connection Connections::keep(Connection connection)
{
    for (const Item &item : std::as_const(m_items)) {
        connection.id = item.connection.id;
        if (connection == item.connection)
            return connection;
    }
    connection.id.clear();
    return put({std::move(connection), false});
}

void Connections::remove(const QString &id)
{
    if (const Connection connection = find(id); !connection.id.isEmpty())
        put({withoutSecrets(connection), false});
}

void Connections::setHealth(const QString &id, const Health &health)
{
    if (std::exchange(m_health[id], health) != health)
        emit healthChanged();
}

void Connections::askForKeychain(QObject *context, const std::function<void(bool)> &take)
{
    if (!m_keychain) {
        take(false);
        return;
    }
    m_keychain->read("probe", [guard = QPointer(context), take](const Result<QString> &entry) {
        if (guard)
            take(bool(entry));
    });
}

Connection Connections::put(Item item)
{
    Connection &connection = item.connection;
    if (connection.id.isEmpty())
        connection.id = QUuid::createUuid().toString(QUuid::WithoutBraces);
    const Connection before = find(connection.id);
    const auto place =
        std::ranges::find(m_items, connection.id, [](const Item &each) { return each.connection.id; });
    if (place == m_items.end())
        m_items.append(item);
    else if (place->isListed == item.isListed && before == connection)
        return connection;
    else
        *place = item;

    Json settings = toJson(withoutSecrets(connection));
    settings.set("listed", item.isListed);
    m_store.saveConnection(connection.id, settings);
    // An entry that could not be read is left alone, until its secrets are replaced or no longer wanted.
    const bool dropsUnread = lacksSecrets(before) && (!item.isListed || !lacksSecrets(connection));
    if (m_keychain && (dropsUnread || keychainEntryOf(before) != keychainEntryOf(connection)))
        writeSecrets(connection);
    if (before.url != connection.url || before.headers != connection.headers)
        m_health.remove(connection.id);
    emit changed(connection.id);
    return connection;
}

void Connections::readSecrets(const QString &id)
{
    m_keychain->read(id, [this, id](const Result<QString> &entry) {
        if (!entry || entry->isEmpty())
            return;
        const Connection secrets = connectionFromJson(Json::parseOrAbsent(entry->toStdString()));
        for (Item &item : m_items) {
            if (item.connection.id == id)
                item.connection = withSecretsFrom(item.connection, secrets);
        }
        emit changed(id);
    });
}

void Connections::writeSecrets(const Connection &connection)
{
    const QString secrets = keychainEntryOf(connection);
    m_keychain->write(connection.id, secrets,
                      [this, secrets, name = connection.name](const Result<> &written) {
                          if (!written && !secrets.isEmpty())
                              emit secretsNotKept(name);
                      });
}

} // namespace sightglass
