#include "core/platform/file_lock.h"
#include "core/replay/files.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

#include <QStringEncoder>
#include <QTemporaryDir>
#include <QTest>

using namespace sightglass;
using namespace sightglass::test;

namespace {

enum class Change { Grown, Touched, Deleted, Replaced, Emptied, Truncated, Rewritten, OneByte };

/// Many blocks long, in lines of every length up to several blocks.
QByteArray longRecording(char filler)
{
    std::string bytes = recordingHeaderLine("ag-ui");
    for (size_t size = 1; size < 200'000; size += size / 2 + 1)
        bytes += recordingLine({1, 1, Entry::Data{std::string(size, filler)}});
    return QByteArray::fromStdString(bytes);
}

QByteArray longCapture(char filler)
{
    return ("data: " + QByteArray(993, filler) + "\n\n").repeated(1500);
}

void write(const QString &path, const QByteArray &bytes, QIODevice::OpenMode mode = QIODevice::WriteOnly,
           qint64 offset = -1)
{
    QFile file(path);
    QVERIFY(file.open(mode) && (offset < 0 || file.seek(offset)) && file.write(bytes) == bytes.size());
    QVERIFY(file.flush());
    // Two writes within one tick of the file system's clock would have the same time.
    static int writes = 0;
    file.setFileTime(QDateTime::currentDateTime().addSecs(++writes), QFileDevice::FileModificationTime);
}

void make(Change change, const QString &path, const QByteArray &other)
{
    switch (change) {
    case Change::Grown:
        return write(path, other, QIODevice::Append);
    case Change::Touched:
        return write(path, {}, QIODevice::Append);
    case Change::Deleted:
        QVERIFY(QFile::remove(path));
        return;
    case Change::Replaced:
        QVERIFY(QFile::remove(path));
        return write(path, other);
    case Change::Emptied:
        return write(path, {});
    case Change::Truncated:
        QVERIFY(QFile::resize(path, other.size() / 2));
        return;
    case Change::Rewritten:
        return write(path, other);
    case Change::OneByte:
        return write(path, "!", QIODevice::ReadWrite, 100'000);
    }
}

/// The bytes of at most `count` more entries, and then any error.
std::string readOn(EntryCursor &cursor, int count = INT_MAX)
{
    std::string bytes;
    for (; count > 0; --count) {
        const Result<const Entry *> entry = cursor.next();
        if (!entry)
            return bytes + '|' + entry.error().message;
        if (!*entry)
            break;
        if (const auto *data = std::get_if<Entry::Data>(&(*entry)->content))
            bytes += data->bytes;
    }
    return bytes;
}

} // namespace

class InputFileTest : public QObject
{
    Q_OBJECT

private slots:
    void givesTheSameBytesOrSaysWhyNot_data()
    {
        QTest::addColumn<bool>("isCapture");
        QTest::addColumn<int>("readBefore");
        QTest::addColumn<Change>("change");
        QTest::addColumn<bool>("isReadable");
        QTest::addColumn<QString>("news");
        const std::tuple<const char *, Change, bool, const char *> changes[] = {
            {"grown", Change::Grown, true, ""},
            {"touched", Change::Touched, true, ""},
            {"deleted", Change::Deleted, true, "moved or deleted"},
            {"replaced", Change::Replaced, true, "replaced"},
            {"emptied", Change::Emptied, false, "changed"},
            {"truncated", Change::Truncated, false, "changed"},
            {"rewritten", Change::Rewritten, false, "changed"},
            {"one byte", Change::OneByte, false, "changed"}};
        for (const auto &[name, change, isReadable, news] : changes) {
            for (const bool isCapture : {false, true}) {
                for (const int readBefore : {5, INT_MAX})
                    QTest::addRow("%s, %s, after %d", name, isCapture ? "capture" : "recording", readBefore)
                        << isCapture << readBefore << change << isReadable << news;
            }
        }
    }
    void givesTheSameBytesOrSaysWhyNot()
    {
        QFETCH(bool, isCapture);
        QFETCH(int, readBefore);
        QFETCH(Change, change);
        QFETCH(bool, isReadable);
        QFETCH(QString, news);
        const auto content = isCapture ? &longCapture : &longRecording;
        const Result<Recording> copy = parseRecording(content('a').toStdString());
        const std::string whole = readOn(*copy->journal->read());
        const QTemporaryDir folder;
        const QString path = folder.filePath("run");
        write(path, content('a'));

        const Result<Recording> recording = openRecording(path.toStdString());
        std::unique_ptr<EntryCursor> cursor = recording->journal->read();
        std::string bytes = readOn(*cursor, readBefore);
        make(change, path, content('b'));
        if (readBefore == INT_MAX) {
            cursor = recording->journal->read();
            bytes.clear();
        }
        bytes += readOn(*cursor);

        const std::string error = "|Cannot read " + path.toStdString()
                                + ": it has been changed since it was opened. Open it again.";
        QVERIFY(isReadable ? bytes == whole : bytes.ends_with(error));
        QVERIFY(whole.starts_with(bytes.substr(0, bytes.find('|'))));
        const Result<> named = recording->file->checkName();
        QCOMPARE(bool(named), news.isEmpty());
        QVERIFY(named || QString::fromStdString(named.error().message).contains(" has been " + news));
    }

    void keepsItsRowsIfAnotherBranchCannotBeRead()
    {
        std::string bytes = recordingHeaderLine("ag-ui");
        for (const Entry &entry :
             journalOf(run(said("a", "One")) + started("s") + said("b", "Two") + finished({}, "s")))
            bytes += recordingLine(entry);
        const QTemporaryDir folder;
        const QString path = folder.filePath("run");
        write(path, QByteArray::fromStdString(bytes));
        Replay replay("ag-ui", {.journal = openRecording(path.toStdString())->journal});
        QVERIFY(replay.playAll());
        const std::string before = replay.plainText();

        write(path, QByteArray::fromStdString(bytes).replace("One", "Uno"));
        QVERIFY(replay.showRun("r").error().message.find("has been changed") != std::string::npos);
        QCOMPARE(replay.plainText(), before);
    }

    void waitsForALineThatIsBeingWritten()
    {
        const QTemporaryDir folder;
        QFile file(folder.filePath("run"));
        QVERIFY(file.open(QIODevice::WriteOnly | QIODevice::Unbuffered) && markAsGrowing(file));
        const QByteArray whole = longRecording('a');
        file.write(whole.first(100));
        const Result<Recording> recording = openRecording(file.fileName().toStdString());
        const std::unique_ptr<EntryCursor> cursor = recording->journal->read();
        std::string bytes;
        for (qsizetype offset = 100; offset < whole.size(); offset += 30'001) {
            file.write(whole.mid(offset, 30'001));
            QVERIFY(recording->file->refresh());
            bytes += readOn(*cursor);
        }
        QVERIFY(bytes == readOn(*parseRecording(whole.toStdString())->journal->read()));
        QVERIFY(recording->journal->warnings().empty());

        file.write("{\"at\":");
        file.close();
        QVERIFY(recording->file->refresh() && !recording->file->isGrowing());
        QCOMPARE(readOn(*cursor), "");
        const std::string warning = recording->journal->warnings().at(0);
        QVERIFY2(warning.starts_with("Line " + std::to_string(whole.count('\n') + 1) + " was skipped"),
                 warning.c_str());
    }

    void readsALongFileAsPeopleSaveIt_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QByteArray>("clean");
        const QByteArray capture = QString("data: é🚀x\n\n").repeated(400'000).toUtf8();
        const QString marked = QChar(QChar::ByteOrderMark) + QString::fromUtf8(capture);
        QTest::newRow("UTF-16") << QByteArray(QStringEncoder(QStringEncoder::Utf16LE)(marked)) << capture;
        QTest::newRow("fenced") << "\xEF\xBB\xBF```\n" + capture + "```\n" << capture;
        QTest::newRow("curl -i") << "HTTP/1.1 200 OK\r\n\r\n" + capture << capture;
        QTest::newRow("formatted") << longRecording('a').replace(",\"", ",\n  \"") << longRecording('a');
    }
    void readsALongFileAsPeopleSaveIt()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QByteArray, clean);
        QVERIFY(readOn(*parseRecording(bytes.toStdString())->journal->read())
                == readOn(*parseRecording(clean.toStdString())->journal->read()));
    }
};

SIGHTGLASS_TEST(InputFileTest)
#include "input_file_test.moc"
