#include "core/inbox/decision_log.h"

#include "core/format_message.h"
#include "core/store/database.h"
#include "core/store/store.h"

#include <QSaveFile>

namespace sightglass {

void readLogPage(Store &store, const LogFilter &filter, int64_t before, QObject *context,
                 const std::function<void(Result<std::vector<Decision>>)> &take)
{
    const auto page = std::make_shared<std::vector<Decision>>();
    const auto statements = [page, filter, before](Database &database) {
        readDecisions(database, filter, before, [&](const Decision &decision) {
            page->push_back(decision);
            return page->size() < decisionsPerPage;
        });
    };
    store.read(statements, context,
               [page, take](const Result<> &read) { read ? take(std::move(*page)) : take(read.error()); });
}

void exportLog(Store &store, const LogFilter &filter, const QString &path, LogFormat format, QObject *context,
               const std::function<void(Result<qint64>)> &done)
{
    const auto outcome = std::make_shared<Result<qint64>>(0);
    const auto statements = [outcome, filter, path, format](Database &database) {
        QSaveFile file(path);
        const auto write = [&](const std::string &line) {
            return file.write(line.data(), qint64(line.size())) >= 0;
        };
        if (file.open(QIODevice::WriteOnly))
            file.setPermissions(QFileDevice::ReadOwner | QFileDevice::WriteOwner);
        if (file.isOpen() && (format != LogFormat::Csv || write(csvHeader()))) {
            readDecisions(database, filter, INT64_MAX, [&](const Decision &decision) {
                ++**outcome;
                return write(format == LogFormat::Csv ? csvLineOf(decision)
                                                      : toJson(decision).serialize() + '\n');
            });
        }
        // Half of a log must not pass for the whole.
        if (const Result<> read = database.takeFailure(); !read)
            *outcome = read.error();
        else if (!file.isOpen() || !file.commit())
            *outcome =
                Error{formatMessage(QObject::tr("%1 could not be saved: %2."), path, file.errorString())};
    };
    store.read(statements, context, [outcome, done](const Result<> &) { done(*outcome); });
}

} // namespace sightglass
