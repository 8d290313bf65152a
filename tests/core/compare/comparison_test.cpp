#include "core/compare/common_subsequence.h"
#include "core/compare/word_difference.h"
#include "tests/support/program/cli.h"
#include "tests/support/property/property.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

#include <numeric>

using namespace sightglass;
using namespace sightglass::test;

namespace {

using Words = std::vector<std::string_view>;

size_t longestCommonLength(const Words &left, const Words &right)
{
    std::vector<size_t> above(right.size() + 1);
    for (const std::string_view word : left) {
        std::vector<size_t> row(right.size() + 1);
        for (size_t column = 0; column < right.size(); ++column)
            row[column + 1] =
                word == right[column] ? above[column] + 1 : std::max(row[column], above[column + 1]);
        above = row;
    }
    return above.back();
}

bool isCommonSubsequence(const std::vector<CommonItem> &matches, const Words &left, const Words &right)
{
    const auto isOutOfOrder = [](CommonItem one, CommonItem next) {
        return next.left <= one.left || next.right <= one.right;
    };
    return std::ranges::adjacent_find(matches, isOutOfOrder) == matches.end()
        && std::ranges::all_of(
               matches, [&](CommonItem match) { return left.at(match.left) == right.at(match.right); });
}

QString asked(const QString &id, const QString &text, const QString &members = {})
{
    return QString("REQUEST threadId:'t',runId:'%1',%3messages:[{id:'u-%1',role:'user',content:'%2'}];")
        .arg(id, text, members);
}

QString tool(const QString &id, const QString &arguments, const QString &result = "ok")
{
    return called(id, arguments) + returned(id, result);
}

QString state(const QString &value)
{
    return "STATE_SNAPSHOT snapshot:" + value + ';';
}

const QString twoAttempts = asked("r1", "Hi") + started("r1") + said("m", "One") + finished({}, "r1")
                          + asked("r2", "Hi", "parentRunId:'',") + started("r2") + said("n", "Two")
                          + finished({}, "r2");

} // namespace

class ComparisonTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    /// Each entry takes `pace` milliseconds.
    QString write(const QString &name, const QString &story, double pace = 0) const
    {
        std::string text = recordingHeaderLine("ag-ui");
        double at = 0;
        for (Entry entry : journalOf(story)) {
            entry.at = at += pace;
            text += recordingLine(entry);
        }
        QFile file(m_folder.filePath(name));
        return file.open(QIODevice::WriteOnly) && file.write(text.c_str()) > 0 ? file.fileName() : QString();
    }

private slots:
    void findsALongestCommonSubsequence()
    {
        VERIFY_PROPERTY([] {
            // Long enough for the carry to cross several machine words.
            const auto words =
                rc::gen::scale(3, rc::gen::container<std::vector<int>>(rc::gen::inRange(0, 4)));
            const auto named = [](const std::vector<int> &numbers) {
                Words names;
                for (const int number : numbers)
                    names.push_back(std::string_view("abcd").substr(size_t(number), 1));
                return names;
            };
            const Words left = named(*words);
            const Words right = named(*words);
            const std::vector<CommonItem> matches = commonSubsequence(left, right);
            RC_ASSERT(isCommonSubsequence(matches, left, right));
            RC_ASSERT(matches.size() == longestCommonLength(left, right));
        });
    }

    void staysCorrectPastTheSizeOfItsTable()
    {
        Words left(20'000, "same");
        Words right = left;
        left.front() = left.back() = "left";
        right.front() = right.back() = "right";
        const std::vector<CommonItem> matches = commonSubsequence(left, right);
        QVERIFY(isCommonSubsequence(matches, left, right));
        QCOMPARE(matches.size(), left.size() - 2);
    }

    void losesNoTextAndMarksEveryDifference()
    {
        VERIFY_PROPERTY([] {
            const auto text =
                rc::gen::map(rc::gen::container<std::vector<std::string>>(
                                 rc::gen::element<std::string>("a", "b", " ", "\n", ".", "é", "語", "🙂")),
                             [](const auto &pieces) {
                                 return std::accumulate(pieces.begin(), pieces.end(), std::string());
                             });
            const std::string left = *text;
            const std::string right = *text;
            Passage joined;
            for (const Passage &passage : wordDifference(left, right))
                joined = {joined.left + passage.left, joined.right + passage.right,
                          joined.differs || passage.differs};
            RC_ASSERT((joined == Passage{left, right, left != right}));
        });
    }

    void printsWhatDiffers_data()
    {
        QTest::addColumn<QString>("left");
        QTest::addColumn<QString>("right");
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("differences");
        const auto add = [](const char *name, const QString &left, const QString &right,
                            const QString &options, const QString &differences) {
            QTest::newRow(name) << test::run(left) << test::run(right) << options << differences;
        };
        add("other ids and key order", said("m", "Hi") + tool("c", "{`a`:1,`b`:2.0}"),
            said("n", "Hi") + tool("d", "{`b`:2, `a`:1}"), "", "");
        add("words", said("m", "It is 12 °C in Oslo."), said("m", "It is 24 °C in sunny Rome."), "",
            "~ text|It is [-12-]{+24+} °C in [-Oslo-]{+sunny Rome+}.");
        add("an argument", tool("c", "{`city`:`Oslo`}"), tool("c", "{`city`:`Rome`}"), "",
            "~ tool look|arguments: {\"city\":\"[-Oslo-]{+Rome+}\"}|result: ok");
        add("one call more", tool("c", "1") + tool("e", "3"),
            tool("c", "1") + tool("d", "2") + tool("e", "3"), "", "+ tool look|arguments: 2|result: ok");
        add("the state", state("{n:1,m:1}"), state("{n:2,m:1}"), "",
            "~ final state|{\"m\":1,\"n\":[-1-]{+2+}}");
        add("a terminal's controls", said("m", "a"), said("m", "\\u001b"), "", "~ text|[-a-]{+\uFFFD+}");
        const QString one = "0f8fad5b-d9cb-469f-a165-70867728950e";
        const QString other = "7c9e6679-7425-40de-944b-e07fc1f90ae7";
        const QString third = "507f1f77bcf86cd799439011";
        const QString fourth = "64b7a0c2e4b0a1d2c3e4f5a6";
        const auto use = [](const QString &id) { return tool("u", '`' + id + '`'); };
        const auto wrongUse = [](const QString &left, const QString &right) {
            return "~ tool look|arguments: " + left + right + "|result: ok";
        };
        const QString otherId = wrongUse("[-" + third + "-]", "{+" + fourth + "+}");
        const auto list = [](const QString &first, const QString &second) {
            return tool("l", "{}", "[`" + first + "`,`" + second + "`]");
        };
        add("an id from a result", tool("c", "1", one) + use(one) + said("m", "Order " + one),
            tool("c", "1", other) + use(other) + said("m", "Order " + other), "", "");
        add("an id from the state", state("{id:'" + one + "'}") + use(one) + state("{}"),
            state("{id:'" + other + "'}") + use(other) + state("{}"), "", "");
        add("ids as keys in any order", state("{'" + one + "':1,'" + third + "':2}"),
            state("{'" + fourth + "':2,'" + other + "':1}"), "", "");
        add("an id that a call is the first to name", use(third), use(fourth), "", otherId);
        add("even if its result and the state repeat it",
            tool("u", '`' + third + '`', third) + state("{id:'" + third + "'}"),
            tool("u", '`' + fourth + '`', fourth) + state("{id:'" + fourth + "'}"), "--ignore results,state",
            otherId.chopped(11));
        add("or the agent announces it", said("m", third) + use(third), said("m", fourth) + use(fourth),
            "--ignore text", otherId);
        add("or the state holds the call first", state("{calls:[{args:['" + third + "']}]}") + use(third),
            state("{calls:[{args:['" + fourth + "']}]}") + use(fourth), "--ignore state", otherId);
        add("another id of a result", list(one, third) + use(one), list(other, fourth) + use(fourth), "",
            wrongUse("<id [-1-]", "{+2+}>"));
        add("ids that both sides have", list(third, fourth) + use(third), list(fourth, third) + use(fourth),
            "--ignore results", otherId.chopped(11));
        add("two ids for one", list(one, one), list(other, fourth), "",
            "~ tool look|arguments: {}|result: [\"<id 1>\",\"[-<id 1>-]{+" + fourth + "+}\"]");
        add("a call more shifts no id", tool("d", "2", one) + use(one),
            tool("c", "1", third) + tool("d", "2", other) + use(other), "",
            "+ tool look|arguments: 1|result: " + third);
        add("ids that are kept", tool("c", "1", "call_Ab3dEf6hIj9kLm2n"),
            tool("c", "1", "call_Zz9yXx8wVv7uTt6s"), "--keep-ids",
            "~ tool look|arguments: 1|result: [-call_Ab3dEf6hIj9kLm2n-]{+call_Zz9yXx8wVv7uTt6s+}");
        const auto given = [&](const QString &id, const QString &text, const QString &members) {
            return asked("r", text, members) + test::run(state("{id:'" + id + "'}") + use(id));
        };
        QTest::newRow("an id that the user said")
            << given(third, third, {}) << given(fourth, fourth, {}) << "--ignore state"
            << "~ you|[-" + third + "-]{+" + fourth + "+}|" + otherId;
        QTest::newRow("an id that the request gave")
            << given(third, "Hi", "forwardedProps:{id:'" + third + "'},")
            << given(fourth, "Hi", "forwardedProps:{id:'" + fourth + "'},") << "--ignore state" << otherId;
        add("names are no ids", said("m", "run_reconciliation"), said("m", "run_reconfiguration"), "",
            "~ text|[-run_reconciliation-]{+run_reconfiguration+}");
        add("text and results", said("m", "A") + tool("c", "1", "x"), tool("c", "1", "y"),
            "--ignore text,results", "");
        add("arguments and state", tool("c", "1") + state("{n:1}"), tool("c", "2"),
            "--ignore arguments --ignore state", "");
        add("reasoning and steps",
            thought("t", "Hm") + "STEP_STARTED stepName:'s';STEP_FINISHED stepName:'s';", "",
            "--ignore reasoning,steps", "");
        add("masked secrets", state("{apiKey:'***-0123abcd'}"), state("{apiKey:'***-4567cdef'}"), "", "");
        add("timestamps", state("{at:'2026-01-02T03:04:05Z',ms:1798172136258}"),
            state("{at:'2026-05-06 07:08',ms:1798172136999}"), "--ignore timestamps", "");
        add("order", tool("c", "1") + tool("d", "2"), tool("d", "2") + tool("c", "1"), "--ignore order", "");
        add("order counts otherwise", said("m", "A") + said("n", "B"), said("n", "B") + said("m", "A"), "",
            "- text|A|+ text|A");
        add("a key at any depth", state("{a:[{nonce:1,n:1}]}"), state("{a:[{n:1}]}"), "--ignore-key nonce",
            "");
        add("a tool", tool("c", "1"), "", "--ignore-tool look", "");
        add("a pattern", said("m", "Took 12ms"), said("m", "Took 7ms"), "--ignore-pattern \\d+ms", "");
        QTest::newRow("the outcome") << test::run("") << started() + "LOST;" << "--ignore-pattern The.+"
                                     << "+ error|<ignored>|~ outcome|[-success-]{+truncated+}";
        QTest::newRow("two branches of one file")
            << twoAttempts << twoAttempts << "--run-a r1" << "~ text|[-One-]{+Two+}";
        const QString twoTurns = test::run(said("m", "Earlier")) + "REQUEST ;" + started("r2")
                               + said("u", "Hi", "role:'user'") + said("n", "Two") + finished({}, "r2");
        QTest::newRow("the last turn") << twoAttempts << twoTurns << "--last-turn" << "";
    }
    void printsWhatDiffers()
    {
        QFETCH(QString, left);
        QFETCH(QString, right);
        QFETCH(QString, options);
        QFETCH(QString, differences);
        const CliResult result = runCli(QStringList{"diff", write("a", left), write("b", right)}
                                        + options.split(' ', Qt::SkipEmptyParts));
        QStringList lines;
        for (const QString &line : result.output.section("\n\n", 0, 0).split('\n')) {
            if (!line.endsWith("the same)"))
                lines << line.trimmed();
        }
        QCOMPARE(result.errors + lines.join('|'), differences);
        QCOMPARE(result.exitCode, differences.isEmpty() ? 0 : 1);
    }

    void comparesALastTurnThatBeginsBeforeAnyRun()
    {
        const QString file = dataPath("fuzz/relay/rules-each-reason.sightglass");
        const CliResult result = runCli({"diff", file, file, "--last-turn"});
        QVERIFY2(result.output.endsWith("No differences.\n"), qPrintable(result.errors));
    }

    void saysHowManyIdsWerePaired()
    {
        const auto making = [](const QString &digit) {
            return test::run(tool("c", "1", "ab" + digit.repeated(22))
                             + tool("d", "2", "cd" + digit.repeated(22)));
        };
        const QStringList diff{"diff", write("a", making("1")), write("b", making("2"))};
        QVERIFY(runCli(diff).output.endsWith("2 generated ids were paired.\nNo differences.\n"));
        QCOMPARE(runCli(diff + QStringList{"--json"}).json()["pairedIds"].toInteger(), 2);
    }

    void countsTimeAndTokensOnlyPastALimit()
    {
        const auto spending = [](int tokens) {
            return test::run(said("m", "Hi"), QString("usage:[{inputTokens:%1,outputTokens:5}]").arg(tokens));
        };
        const QStringList diff{"diff", write("a", spending(100), 10), write("b", spending(150), 20)};
        const CliResult plain = runCli(diff);
        QCOMPARE(plain.exitCode, 0);
        QVERIFY(plain.output.contains("input tokens: 100 -> 150 (+50%)")
                && plain.output.contains("ms (+100%)"));
        QCOMPARE(runCli(diff + QStringList{"--max-slower", "100", "--max-more-tokens", "50%"}).exitCode, 0);
        QCOMPARE(runCli(diff + QStringList{"--max-slower", "99"}).exitCode, 1);
        const CliResult json = runCli(diff + QStringList{"--max-more-tokens", "49", "--json"});
        QCOMPARE(json.exitCode, 1);
        QCOMPARE(json.json()["excesses"].size(), 1U);
        QCOMPARE(json.json()["items"].at(0)["b"]["text"].string(), "Hi");
    }

    void refusesWhatItCannotCompare_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("cause");
        const QString file = write("fine", test::run(""));
        QTest::newRow("one file") << QStringList{file} << "two files";
        QTest::newRow("a missing file") << QStringList{file, "nowhere"} << "nowhere";
        QTest::newRow("an unknown aspect") << QStringList{file, file, "--ignore", "txet"} << "txet";
        QTest::newRow("a broken pattern")
            << QStringList{file, file, "--ignore-pattern", "("} << "no regular expression";
        QTest::newRow("a pattern that matches nothing at all")
            << QStringList{file, file, "--ignore-pattern", "x*"} << "Use +";
        QTest::newRow("an unknown run") << QStringList{file, file, "--run-b", "zed"} << "zed";
        QTest::newRow("a limit with nothing to go by")
            << QStringList{file, file, "--max-slower", "5"} << "needs the duration";
        QTest::newRow("a limit that is no number")
            << QStringList{file, file, "--max-slower", "nan"} << "percentage";
    }
    void refusesWhatItCannotCompare()
    {
        QFETCH(QStringList, arguments);
        QFETCH(QString, cause);
        const CliResult result = runCli(QStringList{"diff"} + arguments);
        QCOMPARE(result.exitCode, 2);
        QVERIFY2(result.errors.contains(cause), qPrintable(result.errors));
    }
};

SIGHTGLASS_TEST(ComparisonTest)
#include "comparison_test.moc"
