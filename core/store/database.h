#pragma once

#include "core/result.h"

#include <QSqlDatabase>
#include <QSqlQuery>
#include <QVariant>

#include <functional>
#include <map>

namespace sightglass {

/// One SQLite connection, used from one thread.
///
/// After a statement has failed, those that follow do nothing until takeFailure() is called. So a
/// sequence of statements reads straight through, and is checked once at its end.
class Database
{
public:
    /// An empty path gives a database in memory.
    explicit Database(const QString &path);
    ~Database();
    Q_DISABLE_COPY_MOVE(Database)

    void run(const QString &sql, const QVariantList &values = {});
    /// The first column of the first row; invalid if there is no row.
    QVariant value(const QString &sql, const QVariantList &values = {});
    /// Calls `take` with each row, for as long as it returns true.
    void each(const QString &sql, const QVariantList &values,
              const std::function<bool(const QSqlQuery &)> &take);

    /// Does all of `statements` or none.
    Result<> transaction(const std::function<void()> &statements);
    /// Writes the file afresh and empties its log, so that neither has a trace of what was deleted or
    /// replaced.
    void dropTraces();
    Result<> takeFailure();
    /// Once damage has been met, no transaction begins, since writing could spread it.
    bool isDamaged() const { return m_isDamaged; }

    const QString &path() const { return m_path; }

private:
    void fail(const QSqlError &error);

    QString m_path;
    QSqlDatabase m_connection;
    std::map<QString, QSqlQuery> m_statements;
    Result<> m_failure;
    bool m_isDamaged = false;
};

} // namespace sightglass
