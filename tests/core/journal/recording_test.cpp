#include "core/journal/entry_json.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

#include <QStringEncoder>

using namespace sightglass;
using namespace sightglass::test;

namespace {

const QString story = run(said("m", "Café 🚀"));

QString recordingText()
{
    std::string text = recordingHeaderLine("ag-ui", "Title");
    for (const Entry &entry : journalOf(story))
        text += recordingLine(entry);
    return QString::fromStdString(text);
}

QString eventsText(const QString &before, const QString &between, const QString &after,
                   Json::Layout layout = Json::Layout::Compact)
{
    QStringList events;
    const Played played(story);
    for (const Json &event : played.events())
        events << QString::fromStdString(event.serialize(layout));
    return before + events.join(between) + after;
}

QByteArray encoded(const QString &text, QStringEncoder::Encoding encoding)
{
    return QStringEncoder(encoding)(text);
}

void addAsPeopleSaveIt(const char *format, const QString &text)
{
    const QString marked = QChar(QChar::ByteOrderMark) + text;
    QTest::addRow("%s", format) << text.toUtf8();
    QTest::addRow("%s, byte order mark", format) << marked.toUtf8();
    QTest::addRow("%s, CRLF", format) << text.toUtf8().replace("\n", "\r\n");
    QTest::addRow("%s, UTF-16", format) << encoded(marked, QStringEncoder::Utf16LE);
    QTest::addRow("%s, UTF-16 unmarked", format) << encoded(text, QStringEncoder::Utf16BE);
    QTest::addRow("%s, UTF-32", format) << encoded(marked, QStringEncoder::Utf32LE);
    QTest::addRow("%s, blank lines around", format) << "\n\n" + text.toUtf8() + "\n\n";
    QTest::addRow("%s, no last line feed", format) << text.toUtf8().trimmed();
    QTest::addRow("%s, a comment above", format) << "# Saved on Monday\n// by hand\n" + text.toUtf8();
    QTest::addRow("%s, fenced", format) << "```json\n" + text.toUtf8().trimmed() + "\n```\n";
}

} // namespace

class RecordingTest : public QObject
{
    Q_OBJECT

private slots:
    void readsLikeACleanFile_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        const QString sse = eventsText("data: ", "\n\ndata: ", "\n\n");
        addAsPeopleSaveIt("recording", recordingText());
        addAsPeopleSaveIt("SSE", sse);
        addAsPeopleSaveIt("JSON Lines", eventsText("", "\n", "\n"));
        addAsPeopleSaveIt("array", eventsText("[", ",\n", "]\n", Json::Layout::Indented));
        addAsPeopleSaveIt(
            "curl -i", "HTTP/1.1 100 Continue\n\nHTTP/1.1 200 OK\nContent-Type: text/event-stream\n\n" + sse);
        QTest::newRow("recording, formatted") << recordingText().replace(",\"", ",\n  \"").toUtf8();
        QTest::newRow("recording, with entries from a later version")
            << recordingText().toUtf8() + jsonText("{at:1,future:true}\n").c_str();
    }
    void readsLikeACleanFile()
    {
        QFETCH(QByteArray, bytes);
        const Result<Recording> recording = parseRecording(bytes.toStdString());
        QVERIFY2(recording, recording ? "" : recording.error().message.c_str());
        const Played played(entriesOf(recording), true);
        QVERIFY(recording->journal->warnings().empty());
        QCOMPARE(played.problems(), "");
        QCOMPARE(played.rows(), "final: Café 🚀");
    }

    void keepsTheRestOfADamagedRecording_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("warning");
        const QByteArray whole = recordingText().toUtf8();
        QTest::newRow("a half-written last line") << whole.chopped(9) << "Line 9 was skipped";
        QTest::newRow("a line in the middle")
            << "# Note\n" + QByteArray(whole).insert(whole.indexOf('\n'), "\n42") << "Line 3 was skipped";
        QTest::newRow("another encoding")
            << QByteArray(whole).replace("é", "\xE9") << "Line 6 has bytes that are not UTF-8";
    }
    void keepsTheRestOfADamagedRecording()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, warning);
        const Result<Recording> recording = parseRecording(bytes.toStdString());
        for (int reading = 0; reading < 2; ++reading)
            QVERIFY(Played(entriesOf(recording)).rows().endsWith("🚀"));
        const std::vector<std::string> warnings = recording->journal->warnings();
        QCOMPARE(warnings.size(), 1U);
        QVERIFY2(warnings.front().starts_with(warning.toStdString()), warnings.front().c_str());
    }

    void saysWhyItCannotReadAFile_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        const auto header = [](const char *version) {
            return QByteArray::fromStdString(
                jsonText(QString("{sightglass:%1}\n{end:'lost'}\n").arg(version)));
        };
        QTest::newRow("empty") << QByteArray(" \n") << "empty";
        QTest::newRow("a page") << QByteArray("<html>") << "web page";
        QTest::newRow("gzip") << QByteArray::fromHex("1f8b0800") << "compressed";
        QTest::newRow("prose") << QByteArray("Dear Ada") << "neither";
        QTest::newRow("a later version") << header("2") << "version 2";
        QTest::newRow("a damaged header") << header("NaN") << "header";
    }
    void saysWhyItCannotReadAFile()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, cause);
        const Result<Recording> recording = parseRecording(bytes.toStdString());
        QVERIFY(!recording);
        QVERIFY2(QString::fromStdString(recording.error().message).contains(cause),
                 recording.error().message.c_str());
    }

    void writesBackEachKindOfEntry()
    {
        const std::string text =
            jsonText("{sightglass:1,protocol:'ag-ui',title:'Title'}\n"
                     "{at:1.5,link:1,request:{method:'POST',url:'/a',headers:{a:'b'},body:'{}'}}\n"
                     "{at:2,link:1,response:{status:200,headers:{}}}\n"
                     "{at:3,link:1,base64:'/w=='}\n"
                     "{at:4,link:2,sent:'hello'}\n"
                     "{at:5,future:[1.0]}\n"
                     "{at:6,link:1,end:'lost',reason:'It broke.'}\n");
        const Result<Recording> recording = parseRecording(text);
        std::string written = recordingHeaderLine(recording->protocol, recording->title);
        for (const Entry &entry : entriesOf(recording))
            written += recordingLine(entry);
        QCOMPARE(written, text);
    }

    void readsALineOfDataAsJsonWould_data()
    {
        QTest::addColumn<QByteArray>("line");
        for (const char *text : {"", "a", "\\\"\\\\\\n\\r", "\\t\\/\\u00e9", "é🚀", "\\", "\\\\\\", "\\x",
                                 "\t", "\"", "a\",\"at\":\"b", "\\ud83d"})
            QTest::addRow("text %s", text)
                << QByteArray("{\"at\":1,\"link\":2,\"data\":\"T\"}").replace("T", text);
        for (const char *number : {"0", "01", "-1", "1.5", "1e3", "", "99999999999999999999"})
            QTest::addRow("number %s", number)
                << QByteArray("{\"at\":N,\"link\":N,\"data\":\"a\"}").replace("N", number);
        QTest::newRow("one quote") << QByteArray("{\"at\":1,\"link\":2,\"data\":\"}");
    }
    void readsALineOfDataAsJsonWould()
    {
        QFETCH(QByteArray, line);
        const Result<Entry> expected = entryFromJson(Json::parseOrAbsent(line.toStdString()));
        std::string read;
        for (const Entry &entry :
             entriesOf(parseRecording(recordingHeaderLine("ag-ui") + line.toStdString())))
            read += recordingLine(entry);
        QCOMPARE(read, expected ? recordingLine(*expected) : "");
    }

    void namesARequestThatItCannotRead()
    {
        std::vector<Entry> journal = journalOf(story);
        std::get<Entry::Request>(journal.front().content).body = "{cut";
        QCOMPARE(Played(journal).problems(), "request-unreadable");
    }
};

SIGHTGLASS_TEST(RecordingTest)
#include "recording_test.moc"
