#include "core/store/database.h"

#include "core/format_message.h"

#include <QDir>
#include <QSqlError>
#include <QUuid>

namespace sightglass {
namespace {

/// SQLite's primary result codes.
enum Code {
    Busy = 5,
    ReadOnly = 8,
    InputOutput = 10,
    Corrupt = 11,
    Full = 13,
    CannotOpen = 14,
    NoDatabase = 26
};

Error errorFor(int code, const QString &path, const QString &words = {})
{
    const QString file = QDir::toNativeSeparators(path);
    const auto sentence = [&](const char *text) { return Error{QString(text).arg(file).toStdString()}; };
    switch (code) {
    case Full:
        return sentence("The disk that holds %1 is full.");
    case InputOutput:
        return sentence("The disk that holds %1 is full or failing.");
    case ReadOnly:
    case CannotOpen:
        return sentence("%1 or its folder is read-only.");
    case Busy:
        return sentence("Another program has locked %1.");
    case Corrupt:
    case NoDatabase:
        return sentence("%1 is damaged, and has been left as it is. Move it away to start afresh.");
    default:
        return {formatMessage(QObject::tr("%1 cannot be used: %2."), file, words)};
    }
}

/// Qt would bind a string that was never assigned as NULL.
QVariant bindable(const QVariant &value)
{
    return value.typeId() == QMetaType::QString && value.toString().isNull() ? QString("") : value;
}

} // namespace

Database::Database(const QString &path)
    : m_path(path.isEmpty() ? ":memory:" : path)
    , m_connection(QSqlDatabase::addDatabase("QSQLITE", QUuid::createUuid().toString()))
{
    m_connection.setDatabaseName(m_path);
    m_connection.setConnectOptions("QSQLITE_BUSY_TIMEOUT=1000");
    if (!m_connection.isValid())
        m_failure = Error{formatMessage(
            QObject::tr("Qt's SQLite driver is not installed (on Debian: libqt6sql6-sqlite)."))};
    else if (!m_connection.open())
        fail(m_connection.lastError());
}

Database::~Database()
{
    const QString name = m_connection.connectionName();
    m_statements.clear();
    m_connection = {};
    QSqlDatabase::removeDatabase(name);
}

void Database::run(const QString &sql, const QVariantList &values)
{
    each(sql, values, [](const QSqlQuery &) { return true; });
}

QVariant Database::value(const QString &sql, const QVariantList &values)
{
    QVariant first;
    each(sql, values, [&](const QSqlQuery &row) {
        first = row.value(0);
        return false;
    });
    return first;
}

void Database::each(const QString &sql, const QVariantList &values,
                    const std::function<bool(const QSqlQuery &)> &take)
{
    if (!m_failure)
        return;
    const auto [statement, isNew] = m_statements.try_emplace(sql, m_connection);
    QSqlQuery &query = statement->second;
    if (isNew)
        query.setForwardOnly(true);
    if (!isNew || query.prepare(sql)) {
        for (int index = 0; index < values.size(); ++index)
            query.bindValue(index, bindable(values[index]));
        for (bool wantsMore = query.exec(); wantsMore && query.next();)
            wantsMore = take(query);
    }
    if (query.lastError().isValid()) {
        fail(query.lastError());
        m_statements.erase(statement);
    } else {
        query.finish();
    }
}

Result<> Database::transaction(const std::function<void()> &statements)
{
    if (m_isDamaged)
        return errorFor(Corrupt, m_path);
    run("BEGIN IMMEDIATE");
    statements();
    run("COMMIT");
    // This fails in its turn where SQLite has already rolled back, as it does on a full disk.
    if (!m_failure)
        m_connection.rollback();
    return takeFailure();
}

void Database::dropTraces()
{
    run("VACUUM");
    run("PRAGMA wal_checkpoint(TRUNCATE)");
}

Result<> Database::takeFailure()
{
    return std::exchange(m_failure, {});
}

void Database::fail(const QSqlError &error)
{
    const int code = error.nativeErrorCode().toInt() & 0xff;
    m_isDamaged = m_isDamaged || code == Corrupt || code == NoDatabase;
    if (m_failure)
        m_failure = errorFor(code, m_path, error.text());
}

} // namespace sightglass
