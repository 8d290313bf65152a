#include "core/workspace/thread_secrets.h"

#include <QPointer>
#include <QUuid>

namespace sightglass {
namespace {

QStringList entriesIn(const QByteArray &note)
{
    return QString::fromLatin1(note).split(u' ', Qt::SkipEmptyParts);
}

QString entryText(const std::vector<Secret> &secrets)
{
    Json list = Json::array();
    for (const Secret &secret : secrets)
        list.append(
            Json::object({{"name", secret.name}, {"value", secret.value}, {"standIn", secret.standIn}}));
    return QString::fromStdString(list.serialize());
}

std::vector<Secret> secretsInEntry(const QString &text)
{
    std::vector<Secret> secrets;
    const Json list = Json::parseOrAbsent(text.toStdString());
    for (const Json &item : list.items())
        secrets.push_back(
            {.name = item["name"].string(), .value = item["value"], .standIn = item["standIn"].string()});
    return secrets;
}

} // namespace

QString ThreadSecrets::addEntryTo(QByteArray &note)
{
    const QString entry = "thread-" + QUuid::createUuid().toString(QUuid::WithoutBraces);
    note += entry.toLatin1() + ' ';
    return entry;
}

void ThreadSecrets::keep(const QString &entry, const std::vector<Secret> &secrets)
{
    m_entries.insert(entry, secrets);
    // If it fails, whatever needs the secret in a later run asks for it again.
    if (m_keychain)
        m_keychain->write(entry, entryText(secrets), [](const Result<> &) {});
}

void ThreadSecrets::read(const QByteArray &note, QObject *context,
                         const std::function<void(std::vector<Secret>)> &take)
{
    std::vector<Secret> secrets;
    for (const QString &entry : entriesIn(note)) {
        if (m_keychain && !m_entries.contains(entry)) {
            return m_keychain->read(
                entry, [this, note, entry, take, guard = QPointer(context)](const Result<QString> &text) {
                    m_entries.insert(entry, secretsInEntry(text ? *text : QString()));
                    if (guard)
                        read(note, guard, take);
                });
        }
        std::ranges::copy(m_entries.value(entry), std::back_inserter(secrets));
    }
    take(std::move(secrets));
}

void ThreadSecrets::forget(const QByteArray &note)
{
    for (const QString &entry : entriesIn(note)) {
        m_entries.remove(entry);
        if (m_keychain)
            m_keychain->write(entry, {}, [](const Result<> &) {});
    }
}

} // namespace sightglass
