#include "tests/support/suite.h"

#include <QDir>
#include <QFile>
#include <QRegularExpression>

using namespace sightglass::test;

namespace {

constexpr auto introduction = R"(# Rules for streams

Every protocol fault that Sightglass reports. The ids appear in the window and in `sightglass-cli check`, and
never change. A strict client stops at a *fatal* fault, and goes on after a *warn*. A *lint* is only advice.
The *producer* is the agent or server that sent the stream, and the *journal* is Sightglass's record of it.

This page is made from `core/events/rules.h` and each protocol's `rules.h`. To renew it, run the tests with
`SIGHTGLASS_UPDATE=1`.
)";

QString contentOf(const QString &path)
{
    return QString::fromUtf8(readFile(path));
}

/// The text of string literals that follow each other, as a table's cell.
QString cellOf(QString literals)
{
    static const QRegularExpression quotes(R"re(^"|(?<!\\)"\s*"|"\s*$)re");
    return literals.remove(quotes).replace("\\\"", "\"").replace('|', "\\|").replace('<', "\\<");
}

/// The header is read as text, since its headings are comments, and no list of its rules can then be
/// forgotten.
QString pageOf(const QString &header)
{
    static const QRegularExpression part(
        R"re(^// (.*)\n(?=inline)|CheckRule \w+\{\s*"(.+?)",\s*Level::(\w+),\s*((?:"(?:[^"\\]|\\.)*"\s*)+),\s*((?:"(?:[^"\\]|\\.)*"\s*)+)\})re",
        QRegularExpression::MultilineOption);
    QString page = introduction;
    for (const QRegularExpressionMatch &match : part.globalMatch(header)) {
        if (match.captured(2).isEmpty())
            page += "\n## " + match.captured(1)
                  + "\n\n| Rule | Level | What Sightglass does | What the producer should do "
                    "|\n|---|---|---|---|\n";
        else
            page += QString("| `%1` | %2 | %3 | %4 |\n")
                        .arg(match.captured(2), match.captured(3).toLower(), cellOf(match.captured(4)),
                             cellOf(match.captured(5)));
    }
    return page;
}

} // namespace

class RulesPageTest : public QObject
{
    Q_OBJECT

private slots:
    void isCurrent()
    {
        QString header = contentOf(dataPath("../../core/events/rules.h"));
        const QDir protocols(dataPath("../../core/protocols"));
        for (const QString &folder : protocols.entryList(QDir::Dirs | QDir::NoDotAndDotDot))
            header += contentOf(protocols.filePath(folder + "/rules.h"));
        const QString page = pageOf(header);
        QVERIFY(!header.isEmpty());
        QCOMPARE(page.count("\n| `"), header.count("constexpr CheckRule "));
        QFile file(dataPath("../../docs/rules.md"));
        if (qEnvironmentVariableIsSet("SIGHTGLASS_UPDATE")
            && file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
            file.write(page.toUtf8());
        QVERIFY2(contentOf(file.fileName()) == page,
                 "docs/rules.md is out of date. Run this test with SIGHTGLASS_UPDATE=1.");
    }
};

SIGHTGLASS_TEST(RulesPageTest)
#include "rules_page_test.moc"
