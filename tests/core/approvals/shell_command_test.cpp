#include "core/approvals/shell_command.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace sightglass;

class ShellCommandTest : public QObject
{
    Q_OBJECT

private slots:
    void splitsALine_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QStringList>("commands"); // Each with a dot for each depth, and its joiner.
        const auto row = [](const char *name, const QString &line, const QStringList &commands) {
            QTest::newRow(name) << line << commands;
        };
        row("nothing", " \n", {});
        row("each operator", "a;b && c || d | e |& f & g\nh &",
            {"a;", "b&&", "c||", "d|", "e|&", "f&", "g\n", "h&"});
        row("quotes", "a ';' \"|\" \\; $'\\';'", {"a ';' \"|\" \\; $'\\';'"});
        row("redirections", "a 2>&1 &>x >|y; b", {"a 2>&1 &>x >|y;", "b"});
        row("a line that goes on", "a \\\n b &&\n c", {"a \\\n b&&", "c"});
        row("a comment", "a # it's; b\nc#d; e", {"a # it's; b\n", "c#d;", "e"});
        row("substitutions", "a \"$(b; `c`)\" <(d)", {"a \"$(b; `c`)\" <(d)", ".b;", ".`c`", "..c", ".d"});
        row("a subshell", "(a; b) | c", {"(a; b)|", ".a;", ".b", "c"});
        row("a here-document", "a <<'E'\nit's; b\nE\nc", {"a <<'E'\nit's; b\nE\n", "c"});
        row("a here-document without an end", "a <<E\nb", {"a <<E\n", "b"});
        row("an open quote", "a; b 'c; d", {"a;", "b 'c; d"});
    }

    void splitsALine()
    {
        QFETCH(QString, line);
        QStringList found;
        for (const ShellCommand &command : commandsIn(line.toStdString())) {
            found << QString::fromStdString(
                std::string(command.depth, '.')
                + line.toStdString().substr(command.begin, command.end - command.begin) + command.joiner);
        }
        QTEST(found, "commands");
    }

    void givesWordsAsTheProgramGetsThem()
    {
        const ShellCommand command = commandsIn("r\\m -r''f \"a b\" '' 2>log").at(0);
        QCOMPARE(command.words, (std::vector<std::string>{"rm", "-rf", "a b", ""}));
        QCOMPARE(command.redirections, std::vector<std::string>{"log"});
    }

    void losesNothingOfAnyText()
    {
        const auto withoutBlanks = [](std::string text) {
            std::erase_if(text, [](char each) { return each == ' ' || each == '\n'; });
            return text;
        };
        constexpr std::string_view alphabet = "a2 \n;&|<<>()$`'\"\\#";
        QRandomGenerator random(1);
        for (int round = 0; round < 5000; ++round) {
            std::string line(random.bounded(16U), ' ');
            for (char &each : line)
                each = alphabet[random.bounded(quint32(alphabet.size()))];
            std::string covered;
            for (const ShellCommand &command : commandsIn(line)) {
                if (command.depth == 0)
                    covered += line.substr(command.begin, command.end - command.begin) + command.joiner;
            }
            QCOMPARE(withoutBlanks(covered), withoutBlanks(line));
        }
    }
};

SIGHTGLASS_TEST(ShellCommandTest)
#include "shell_command_test.moc"
