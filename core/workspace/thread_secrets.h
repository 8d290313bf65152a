#pragma once

#include "core/links/credentials.h"
#include "core/store/keychain.h"

#include <QHash>

namespace sightglass {

/// The secrets that were typed into threads, which a later run may have to send again. They are entries of
/// the keychain, and a note of each thread lists the names of its own.
class ThreadSecrets
{
public:
    static constexpr auto noteName = "secrets";

    /// With no keychain they last for this run. One that is given must outlive this.
    explicit ThreadSecrets(Keychain *keychain)
        : m_keychain(keychain)
    {
    }

    /// Adds a name to `note`, and returns it.
    static QString addEntryTo(QByteArray &note);

    void keep(const QString &entry, const std::vector<Secret> &secrets);
    /// Gives all that can be read, unless `context` has died by then.
    void read(const QByteArray &note, QObject *context, const std::function<void(std::vector<Secret>)> &take);
    void forget(const QByteArray &note);

private:
    Keychain *m_keychain;
    QHash<QString, std::vector<Secret>> m_entries; ///< Those that this run has written or asked for.
};

} // namespace sightglass
