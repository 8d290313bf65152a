#pragma once

#include "core/store/keychain.h"

#include <QHash>
#include <QTimer>

namespace sightglass::test {

/// Keeps its entries in a table that outlives it, as a desktop would.
class FakeKeychain : public Keychain
{
public:
    using Entries = QHash<QString, QString>;

    explicit FakeKeychain(Entries &entries)
        : m_entries(entries)
    {
    }

    void read(const QString &key, std::function<void(const Result<QString> &)> take) override
    {
        QTimer::singleShot(0, this, [take, text = m_entries.value(key)] { take(text); });
    }

    void write(const QString &key, const QString &text, std::function<void(const Result<> &)> done) override
    {
        if (text.isEmpty())
            m_entries.remove(key);
        else
            m_entries.insert(key, text);
        QTimer::singleShot(0, this, [done] { done({}); });
    }

private:
    Entries &m_entries;
};

} // namespace sightglass::test
