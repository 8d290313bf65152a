#include "core/workspace/rescue.h"

#include "core/journal/recording.h"
#include "core/store/store.h"
#include "core/threads/replay_worker.h"
#include "core/workspace/workspace.h"

#include <QDir>
#include <QRegularExpression>

namespace sightglass {
namespace {

QString freePathIn(const QDir &folder, const QString &name)
{
    QString file = name + ".sightglass";
    for (int number = 2; folder.exists(file); ++number)
        file = QString("%1-%2.sightglass").arg(name).arg(number);
    return folder.filePath(file);
}

Result<> saveAsRecording(const ThreadRecord &record, const QList<JournalChunk> &chunks, const QString &folder)
{
    return saveFile(freePathIn(folder, fileNameFor(record.title)), [&](const ByteSink &write) -> Result<> {
        write(recordingHeaderLine(record.protocol.toStdString(), record.title.toStdString()));
        for (JournalReader reader(chunks); !reader.atEnd();) {
            const Result<std::vector<Entry>> entries = reader.next();
            if (!entries)
                return entries.error();
            for (const Entry &entry : *entries)
                write(recordingLine(entry));
        }
        return {};
    });
}

} // namespace

void rescueThreads(Workspace &workspace, QList<ThreadKey> threads, const QString &folder,
                   const std::function<void(const Result<> &)> &done)
{
    if (threads.isEmpty())
        return done({});
    const ThreadRecord record = workspace.threadIndex().record(threads.takeFirst());
    workspace.store().loadJournal(
        record.key, &workspace, [=, &workspace](const Result<QList<JournalChunk>> &chunks) {
            const Result<> saved = chunks ? saveAsRecording(record, *chunks, folder) : chunks.error();
            // One that fails must not cost the others their copies.
            rescueThreads(workspace, threads, folder,
                          [=](const Result<> &rest) { done(saved ? rest : saved); });
        });
}

QString fileNameFor(const QString &title)
{
    constexpr int longestName = 48;
    static const QRegularExpression other("\\W+", QRegularExpression::UseUnicodePropertiesOption);
    const QString name = title.left(longestName).toLower().split(other, Qt::SkipEmptyParts).join('-');
    return name.isEmpty() ? "thread" : name;
}

} // namespace sightglass
