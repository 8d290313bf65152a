#include "tests/core/adk/playing.h"

#include "tests/support/suite.h"

namespace sightglass::test {

Played play(const QStringList &lines)
{
    return Played(adkJournalOf(lines), false, "adk");
}

Played playFile(const std::string &bytes)
{
    const Result<Recording> recording = parseRecording(bytes);
    return Played(entriesOf(recording), false, *protocolOf(*recording));
}

Played exported(const Played &played)
{
    std::string stream;
    for (const Json &each : played.events())
        stream += "data: " + each.serialize() + "\n\n";
    return Played(entriesOf(parseRecording(stream)), true);
}

void addColumns()
{
    QTest::addColumn<QStringList>("lines");
    QTest::addColumn<QString>("outcome");
    QTest::addColumn<QString>("rows");
}

void add(const char *name, const QStringList &lines, const QString &outcome, const QString &rows)
{
    QTest::newRow(name) << lines << outcome << "user: Hi | " + rows;
}

void checkRows()
{
    QFETCH(QStringList, lines);
    const Played played = play(lines);
    QTEST(played.rows(), "rows");
    QTEST(played.outcome(), "outcome");
    QCOMPARE(played.problems(), lines.contains("LOST") ? "stream-truncated" : "");
    const Played again = exported(played);
    QVERIFY2(again.outcome() != "rejected", again.result()["error"].string().c_str());
    QCOMPARE(again.messages(), played.messages());
}

} // namespace sightglass::test
