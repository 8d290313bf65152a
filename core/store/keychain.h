#pragma once

#include "core/result.h"

#include <QObject>

#include <functional>

namespace sightglass {

/// Where secrets outlast a run. Answers come from the event loop, since the user may be asked to unlock it.
class Keychain : public QObject
{
    Q_OBJECT

public:
    /// An empty text if there is no such entry; an error if there is no keychain, or it stays locked.
    virtual void read(const QString &key, std::function<void(const Result<QString> &)> take) = 0;
    /// An empty text removes the entry.
    virtual void write(const QString &key, const QString &text,
                       std::function<void(const Result<> &)> done) = 0;
};

/// The desktop's own: Secret Service or KWallet, the macOS Keychain, or Windows Credential Manager.
std::unique_ptr<Keychain> systemKeychain();

} // namespace sightglass
