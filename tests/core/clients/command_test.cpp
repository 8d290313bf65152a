#include "core/approvals/rule.h"
#include "core/clients/client.h"
#include "core/clients/secrets.h"
#include "core/links/process_request.h"
#include "core/protocols/known_commands.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QRandomGenerator>

using namespace sightglass;

namespace {

Connection commandIn(const QString &line, const QString &folder = "/code/shop")
{
    Command command = *parseCommand(line);
    command.folder = folder;
    return {.command = command};
}

} // namespace

class CommandTest : public QObject
{
    Q_OBJECT

private slots:
    void namesTheAgent_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("name");
        QTest::newRow("a known program") << "/opt/gemini --acp" << "Gemini CLI";
        QTest::newRow("a known package") << "npx -y @scope/codex-acp@latest" << "Codex";
        QTest::newRow("a script") << "node /code/agent.js --fast" << "agent.js";
        QTest::newRow("a module") << "python3.12 -m shop_agent" << "shop_agent";
        QTest::newRow("an option with a value") << "npx --token hunter2 agent" << "npx";
        QTest::newRow("a folder") << "node ." << "node";
    }
    void namesTheAgent()
    {
        QFETCH(QString, line);
        QTEST(agentNameOf(parseCommand(line)->words), "name");
    }

    void splitsWords_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("words");
        QTest::newRow("blanks") << "  agent \t --flag\n" << "agent|--flag";
        QTest::newRow("quotes") << "'my agent' \"a b\"c '' a\\ b" << "my agent|a bc||a b";
        QTest::newRow("escapes") << "a \"\\\"\\$\\n\" '\\'" << "a|\"$\\n|\\";
        QTest::newRow("a script") << "sh -c 'a | b; $c'" << "sh|-c|a | b; $c";
        QTest::newRow("no globbing") << "ls *" << "ls|*";
        QTest::newRow("home") << "~/agent '~' a~" << QDir::homePath() + "/agent|~|a~";
        QTest::newRow("folded") << "agent \\\n  --flag" << "agent|--flag";
        QTest::newRow("variables") << "A=1 B='x y' agent C=3" << "A:1|B:x y|agent|C=3";
    }
    void splitsWords()
    {
        QFETCH(QString, line);
        const Result<Command> command = parseCommand(line);
        QVERIFY(command);
        QStringList parts;
        for (const auto &[name, value] : command->environment)
            parts << name + ':' + value;
        QTEST((parts + command->words).join(u'|'), "words");
    }

    void refusesWhatNeedsAShell_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("cause");
        QTest::newRow("a pipe") << "agent | tee log" << "so | has no meaning";
        QTest::newRow("a chain") << "cd x && agent" << "so & has no meaning";
        QTest::newRow("a redirection") << "agent 2>log" << "so > has no meaning";
        QTest::newRow("a variable") << "agent \"$HOME\"" << "so $ has no meaning";
        QTest::newRow("an open quote") << "agent 'a" << "' that is never closed";
        QTest::newRow("nothing") << " " << "must name a program";
        QTest::newRow("only a variable") << "A=1" << "must name a program";
    }
    void refusesWhatNeedsAShell()
    {
        QFETCH(QString, line);
        QFETCH(QString, cause);
        const Result<Command> command = parseCommand(line);
        QVERIFY(!command);
        QVERIFY2(QString::fromStdString(command.error().message).contains(cause),
                 command.error().message.c_str());
    }

    void readsTheLineThatItWrites()
    {
        const QString alphabet = "aé =~/'\"\\$|*\n#";
        QRandomGenerator random(1);
        for (int round = 0; round < 500; ++round) {
            QStringList words(random.bounded(1, 4));
            for (QString &word : words) {
                for (int length = random.bounded(&word == words.data() ? 1 : 0, 6); length > 0; --length)
                    word += alphabet[random.bounded(alphabet.size())];
            }
            const Result<Command> command = parseCommand(commandLineOf(words));
            QVERIFY2(command, qPrintable(commandLineOf(words)));
            QCOMPARE(command->words, words);
        }
    }

    void readsVariablesAsAnEnvFileHasThem()
    {
        QVERIFY((*parseVariable("export KEY=\"a=b\"\r") == Variable{"KEY", "a=b"}));
        QVERIFY(!parseVariable("KEY: value") && !parseVariable("1A=b"));
    }

    void scopesRulesByCommandAndFolder_data()
    {
        QTest::addColumn<QString>("pattern");
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("folder");
        QTest::addColumn<bool>("applies");
        const QString exact = "agent --go in /code/shop";
        QTest::newRow("the same") << exact << "A=1 agent  '--go'" << "/code/shop" << true;
        QTest::newRow("another folder") << exact << "agent --go" << "/code/shop2" << false;
        QTest::newRow("other arguments") << exact << "agent --go --yolo" << "/code/shop" << false;
        QTest::newRow("any connection") << "*" << "sh -c 'a; b'" << "/code/my (old) shop" << true;
        QTest::newRow("any command") << "* in /code/shop" << "other --flag" << "/code/shop" << true;
        QTest::newRow("any folder below") << "agent --go in /code/*" << "agent --go" << "/code/a/b" << true;
        QTest::newRow("an argument is no folder") << "agent in /a in /b" << "agent in /a" << "/b" << false;
        QTest::newRow("a key is left out")
            << "agent --api-key \\*\\*\\* in /a" << "agent --api-key k" << "/a" << true;
        QTest::newRow("a URL's rule") << "http://localhost:*" << "agent" << "/a" << false;
    }
    void scopesRulesByCommandAndFolder()
    {
        QFETCH(QString, pattern);
        QFETCH(QString, line);
        QFETCH(QString, folder);
        const RuleContext context{{addressOf(commandIn(line, folder))}};
        for (const auto effect : {ApprovalRule::Effect::Allow, ApprovalRule::Effect::Deny}) {
            const ApprovalRule rule{.effect = effect, .connection = pattern.toStdString(), .tool = "edit"};
            QTEST(matchOf(rule, context, {"edit", Json::object()}) == Match::Yes, "applies");
        }
    }

    void keepsSecretsApart()
    {
        const Connection whole =
            commandIn("PATH=/bin A=hunter B='${PATH}' agent --token hunter2 --model large");
        const Connection stored = withoutSecrets(whole);
        QVERIFY(stored == commandIn("PATH=/bin A=*** B='${PATH}' agent --token *** --model large"));
        QVERIFY(lacksSecrets(stored) && !checkCredentials(stored));
        QVERIFY(withSecretsFrom(stored, whole) == whole);
        QVERIFY(checkCredentials(whole));
        QCOMPARE(processRequestOf(whole).environment["B"], qEnvironmentVariable("PATH"));
        QVERIFY(!checkCredentials(commandIn("A='${SIGHTGLASS_NEVER_SET}' agent")));
    }
};

SIGHTGLASS_TEST(CommandTest)
#include "command_test.moc"
