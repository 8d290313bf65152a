#pragma once

#include "core/journal/recording.h"
#include "core/store/database.h"
#include "core/store/row_cache.h"
#include "core/store/row_codec.h"
#include "core/store/store.h"

#include <QDir>

namespace sightglass::test {

/// Every byte in a data folder, and then its journals and cached rows unpacked.
inline QByteArray storedBytes(const QString &folder)
{
    std::string all;
    for (const QFileInfo &entry : QDir(folder).entryInfoList(QDir::Files)) {
        if (QFile file(entry.filePath()); file.open(QIODevice::ReadOnly))
            all += file.readAll().toStdString();
    }
    Database database(QDir(folder).filePath(Store::fileName));
    for (const ThreadKey thread : threadsWithJournals(database)) {
        all += encodeRows(readRows(database, thread));
        for (JournalReader reader(readJournal(database, thread)); !reader.atEnd();) {
            const Result<std::vector<Entry>> entries = reader.next();
            for (const Entry &entry : entries ? *entries : std::vector<Entry>())
                all += recordingLine(entry);
        }
    }
    return QByteArray::fromStdString(all);
}

} // namespace sightglass::test
