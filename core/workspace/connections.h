#pragma once

#include "core/clients/connection.h"
#include "core/store/keychain.h"
#include "core/store/thread_record.h"

#include <QHash>

namespace sightglass {

class Store;

/// How the last contact went. It is unknown until there has been one.
struct Health {
    enum class State { Unknown, Reachable, Failing };

    State state = State::Unknown;
    QString reason; ///< Why it is failing.
    bool operator==(const Health &) const = default;
};

/// The saved connections. Their secrets go to the keychain, and all the rest to the store.
class Connections : public QObject
{
    Q_OBJECT

public:
    /// With no keychain, secrets last for this run.
    Connections(Store &store, const QList<Json> &stored, std::unique_ptr<Keychain> keychain);

    /// Those that the user has added and not removed, oldest first.
    QList<Connection> all() const;
    /// Also finds one that is only kept for its threads. Has no id if there is none.
    Connection find(const QString &id) const;

    /// What a form may show of it. Secrets that are still stored in clear are shown, so that they can be
    /// moved.
    Connection asShown(const Connection &connection) const;

    /// Replaces the connection with the same id or, if it has none, with the same endpoint and agent.
    /// Returns it with its id.
    Connection save(Connection connection);
    /// Stores a connection for the sake of a thread, without listing it.
    Connection keep(Connection connection);
    /// Remembers what the server has turned out to speak, if its protocol was a guess.
    void confirmProtocol(const QString &id, const QString &protocol);
    /// Forgets its secrets. Its threads stay, and saving it lists it again.
    void remove(const QString &id);

    /// The settings that a thread has in place of its connection's. Their secrets are kept in the same way.
    Json ownSettingsOf(const ThreadRecord &thread) const;
    void setOwnSettings(const ThreadRecord &thread, const Json &settings);

    /// The answer to secretsLeftInClear(): from then on they last for this run.
    void eraseSecretsInClear();

    Health health(const QString &id) const { return m_health.value(id); }
    void setHealth(const QString &id, const Health &health);

    /// Finds out whether secrets can outlast this run. It may make the desktop ask to unlock the keychain.
    void askForKeychain(QObject *context, const std::function<void(bool isThere)> &take);

signals:
    /// It has been added, edited or removed, or its secrets have arrived. For a thread's own settings, the id
    /// only begins with the connection's.
    void changed(const QString &id);
    void healthChanged();
    /// The keychain would not take them, so they last for this run.
    void secretsNotKept(const QString &connectionName);
    /// A store of version 1 had secrets in these connections, and there is no keychain to move them to.
    void secretsLeftInClear(const QStringList &connectionNames);

private:
    struct Item {
        Connection connection;
        bool isListed = true;
        Json inClear; ///< Its settings as a store of version 1 had them, for as long as those hold secrets.
    };

    Connection put(Item item);
    Item *itemOf(const QString &id);
    void store(const Item &item);
    void readSecrets(const QString &id, const std::function<void(bool isRead)> &then);
    void moveToKeychain(const QString &id);
    void finishMoving(const QString &id, bool isMoved);
    void eraseSecretsInClear(Item &item);
    void writeSecrets(const Connection &connection);

    Store &m_store;
    std::unique_ptr<Keychain> m_keychain;
    QList<Item> m_items;
    int m_movesUnderWay = 0;
    QHash<QString, Health> m_health;
};

} // namespace sightglass
