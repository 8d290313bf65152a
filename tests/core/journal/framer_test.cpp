#include "core/journal/framer.h"
#include "tests/support/suite.h"

using namespace sightglass;

namespace {

using Factory = std::unique_ptr<Framer> (*)();

/// Each frame in angle brackets, with "?" behind an unfinished one.
QByteArray framesOf(Factory makeFramer, const QByteArray &bytes, qsizetype readSize)
{
    QByteArray frames;
    const Framer::Handler note = [&](const Frame &frame) {
        const std::string label = std::string(frame.name) + std::string(frame.id);
        const std::string data(frame.state == Frame::State::TooLarge ? "too large" : frame.data);
        frames += QByteArray::fromStdString(label + '<' + data
                                            + (frame.state == Frame::State::Unfinished ? ">?" : ">"));
    };
    const auto framer = makeFramer();
    for (qsizetype start = 0; start < bytes.size(); start += readSize)
        framer->feed(bytes.mid(start, readSize).toStdString(), note);
    framer->finish(note);
    return frames;
}

} // namespace

class FramerTest : public QObject
{
    Q_OBJECT

private slots:
    void cutsTextWhereverReadsEnd_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QByteArray>("frames");
        const auto add = [](const char *title, const char *bytes, const char *frames) {
            QTest::newRow(title) << QByteArray(bytes) << QByteArray(frames);
        };
        add("SSE", "data: a\n\ndata: é\n\n", "<a><é>");
        add("each line ending", "data: a\r\n\r\ndata: b\r\rdata: c\n\r\n", "<a><b><c>");
        add("nothing else ends a line", "data: a\u2028b\u0085c\fd\n\n", "<a\u2028b\u0085c\fd>");
        add("one space is dropped", "data:a\n\ndata:  b\n\n", "<a>< b>");
        add("lines join", "data: a\ndata\ndata: b\n\n", "<a\n\nb>");
        add("other fields", ": hi\nretry: 5\nevent: e\nid: 7\nodd\ndata: a\n\ndata: b\n\n", "e7<a><b>");
        add("no data is no frame", "event: e\n\n\n\n: ping", "");
        add("a byte order mark", "\uFEFFdata: a\n\n", "<a>");
        add("cut in a line", "data: a\n\ndata: b", "<a><b>?");
        add("cut before the blank line", "data: a\n", "<a>?");
        add("cut in the field's name", "data: a\n\nda", "<a><>?");
        add("JSON Lines", "{1}\r\n\r\n{2}\n{3}", "<{1}><{2}><{3}>");
        add("an array", "\uFEFF[\n{1},\n{\n{2}}\n]\n", "<{1}><{\n{2}}>");
        add("brackets in a string", "{\"}\\\"}\"}{2}", "<{\"}\\\"}\"}><{2}>");
        add("a broken line costs only itself", "{\"a\n{[\n{3}\nwords\n{4", "<{\"a><{[\n><{3}><words><{4>?");
    }
    void cutsTextWhereverReadsEnd()
    {
        QFETCH(QByteArray, bytes);
        for (qsizetype readSize = 1; readSize <= bytes.size(); ++readSize)
            QTEST(framesOf(makeTextFramer, bytes, readSize), "frames");
    }

    void cutsByLengthWhereverReadsEnd()
    {
        const QByteArray bytes = QByteArray::fromHex("00000002 6162 00000000 00000001 63 00000005 64");
        for (qsizetype readSize = 1; readSize <= bytes.size(); ++readSize)
            QCOMPARE(framesOf(makeLengthPrefixFramer, bytes, readSize), "<ab><><c><d>?");
    }

    void skipsAFrameThatIsTooLarge()
    {
        constexpr qsizetype readSize = 1 << 20;
        const QByteArray filling(maxFrameBytes + 1, 'x');
        QCOMPARE(framesOf(makeSseFramer, "data: " + filling + "\n\ndata: a\n\n", readSize), "<too large><a>");
        QCOMPARE(framesOf(makeLengthPrefixFramer,
                          QByteArray::fromHex("04000001") + filling + QByteArray::fromHex("00000001 61"),
                          readSize),
                 "<too large><a>");
    }
};

SIGHTGLASS_TEST(FramerTest)
#include "framer_test.moc"
