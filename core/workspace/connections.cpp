#include "core/workspace/connections.h"

#include "core/clients/secrets.h"
#include "core/store/database.h"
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
                                                    .settings = sensitiveSettingsOf(connection),
                                                    .headers = connection.headers,
                                                    .command = connection.command})
                                      .serialize());
}

/// A thread's own settings are kept as a connection that is not listed, and has nothing else.
QString idOfOwnSettings(const ThreadRecord &thread)
{
    return thread.connectionId + '/' + QString::number(thread.key);
}

} // namespace

Connections::Connections(Store &store, const QList<Json> &stored, std::unique_ptr<Keychain> keychain)
    : m_store(store)
    , m_keychain(std::move(keychain))
{
    for (const Json &json : stored) {
        Item &item = m_items.emplace_back(Item{connectionFromJson(json), json["listed"].isTrue()});
        if (withoutSecrets(item.connection) != item.connection) {
            item.inClear = json;
            moveToKeychain(item.connection.id);
        } else if (m_keychain && lacksSecrets(item.connection)) {
            readSecrets(item.connection.id, [](bool) {});
        }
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

Connection Connections::asShown(const Connection &connection) const
{
    const bool isInClear = std::ranges::any_of(m_items, [&](const Item &item) {
        return item.connection.id == connection.id && item.inClear.exists();
    });
    return isInClear ? connection : withoutSecrets(connection);
}

Connection Connections::save(Connection connection)
{
    const auto isSame = [&](const Item &item) {
        const Connection &other = item.connection;
        return connection.isScripted
                 ? other.isScripted
                 : other.url == connection.url && other.agent == connection.agent
                       && other.tapPort == connection.tapPort && addressOf(other) == addressOf(connection);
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

void Connections::confirmProtocol(const QString &id, const QString &protocol)
{
    const Item *item = itemOf(id);
    if (!item || !item->connection.isProtocolGuessed)
        return;
    Item confirmed{item->connection, item->isListed};
    confirmed.connection.protocol = protocol;
    confirmed.connection.isProtocolGuessed = false;
    put(std::move(confirmed));
}

void Connections::remove(const QString &id)
{
    for (const Item &item : QList(m_items)) {
        if (item.connection.id.section(u'/', 0, 0) == id)
            put({withoutSecrets(item.connection), false});
    }
}

Json Connections::ownSettingsOf(const ThreadRecord &thread) const
{
    return find(idOfOwnSettings(thread)).settings;
}

void Connections::setOwnSettings(const ThreadRecord &thread, const Json &settings)
{
    if (settings == ownSettingsOf(thread))
        return;
    const QString id = put({Connection{.settings = settings, .id = idOfOwnSettings(thread)}, false}).id;
    if (settings.size() == 0)
        m_store.write(
            [id](Database &database) { database.run("DELETE FROM connections WHERE id = ?", {id}); });
}

void Connections::eraseSecretsInClear()
{
    for (Item &item : m_items)
        eraseSecretsInClear(item);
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
    Item *place = itemOf(connection.id);
    if (place && place->isListed == item.isListed && before == connection)
        return connection;
    if (!place)
        place = &m_items.emplace_back();
    place->connection = connection;
    place->isListed = item.isListed;
    if (before.url != connection.url || sensitiveSettingsOf(before) != sensitiveSettingsOf(connection))
        eraseSecretsInClear(*place);
    store(*place);
    // An entry that could not be read is left alone, until its secrets are replaced or no longer wanted.
    const bool dropsUnread = lacksSecrets(before) && (!item.isListed || !lacksSecrets(connection));
    if (m_keychain && (dropsUnread || keychainEntryOf(before) != keychainEntryOf(connection)))
        writeSecrets(connection);
    if (before.url != connection.url || before.headers != connection.headers
        || before.command != connection.command)
        m_health.remove(connection.id);
    emit changed(connection.id);
    return connection;
}

Connections::Item *Connections::itemOf(const QString &id)
{
    const auto found = std::ranges::find(m_items, id, [](const Item &item) { return item.connection.id; });
    return found == m_items.end() ? nullptr : &*found;
}

void Connections::store(const Item &item)
{
    Json settings = toJson(withoutSecrets(item.connection));
    settings.set("listed", item.isListed);
    if (item.inClear.exists()) {
        settings.set("url", item.inClear["url"]);
        const Json sensitive = sensitiveSettingsOf(item.connection);
        for (const Json::Member &setting : sensitive.members())
            settings.set(setting.key, item.inClear[setting.key]);
    }
    m_store.saveConnection(item.connection.id, settings);
}

void Connections::readSecrets(const QString &id, const std::function<void(bool)> &then)
{
    m_keychain->read(id, [this, id, then](const Result<QString> &entry) {
        if (entry && !entry->isEmpty()) {
            Connection &connection = itemOf(id)->connection;
            connection =
                withSecretsFrom(connection, connectionFromJson(Json::parseOrAbsent(entry->toStdString())));
            emit changed(id);
        }
        then(bool(entry));
    });
}

// The entry is read first, since it may have the values of headers.
void Connections::moveToKeychain(const QString &id)
{
    ++m_movesUnderWay;
    if (!m_keychain) {
        QMetaObject::invokeMethod(this, [this, id] { finishMoving(id, false); }, Qt::QueuedConnection);
        return;
    }
    readSecrets(id, [this, id](bool isRead) {
        if (!isRead)
            return finishMoving(id, false);
        m_keychain->write(id, keychainEntryOf(find(id)),
                          [this, id](const Result<> &written) { finishMoving(id, bool(written)); });
    });
}

void Connections::finishMoving(const QString &id, bool isMoved)
{
    if (isMoved)
        eraseSecretsInClear(*itemOf(id));
    QStringList left;
    for (const Item &item : std::as_const(m_items)) {
        if (item.inClear.exists())
            left.append(item.connection.name);
    }
    if (--m_movesUnderWay == 0 && !left.isEmpty())
        emit secretsLeftInClear(left);
}

void Connections::eraseSecretsInClear(Item &item)
{
    if (!std::exchange(item.inClear, {}).exists())
        return;
    store(item);
    m_store.read([](Database &database) { database.dropTraces(); }, this, [](const Result<> &) {});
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
