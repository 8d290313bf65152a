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
        QTest::addColumn<QStringList>("commands");
        const auto row = [](const char *name, const QString &line, const QStringList &commands) {
            QTest::newRow(name) << line << commands;
        };
        row("nothing", " \n", {});
        row("each operator", "a;b && c || d | e |& f & g\nh &", {"a", "b", "c", "d", "e", "f", "g", "h"});
        row("quotes", "a ';' \"|\" \\; $'\\';'", {"a ';' \"|\" \\; $'\\';'"});
        row("redirections", "a 2>&1 &>x >|y; b", {"a 2>&1 &>x >|y", "b"});
        row("a line that goes on", "a \\\n b &&\n c", {"a \\\n b", "c"});
        row("a comment", "a # it's; b\nc#d; e", {"a # it's; b", "c#d", "e"});
        row("substitutions", "a \"$(b; `c`)\" <(d)", {"a \"$(b; `c`)\" <(d)", "b", "`c`", "c", "d"});
        row("a subshell", "(a; b) | c", {"(a; b)", "a", "b", "c"});
        row("a here-document", "a <<'E'\nit's; b\nE\nc", {"a <<'E'\nit's; b\nE", "c"});
        row("a here-document without an end", "a <<E\nb", {"a <<E", "b"});
        row("an open quote", "a; b 'c; d", {"a", "b 'c; d"});
    }

    void splitsALine()
    {
        QFETCH(QString, line);
        QStringList found;
        for (const ShellCommand &command : commandsIn(line.toStdString()))
            found << line.sliced(qsizetype(command.begin), qsizetype(command.end - command.begin));
        QTEST(found, "commands");
    }

    void givesWordsAsTheProgramGetsThem()
    {
        const ShellCommand command = commandsIn("r\\m -r''f \"a b\" '' 2>log").at(0);
        QCOMPARE(command.words, (std::vector<std::string>{"rm", "-rf", "a b", ""}));
    }

    void losesNothingOfAnyText()
    {
        constexpr std::string_view alphabet = "a2 \n;&|<<>()$`'\"\\#";
        QRandomGenerator random(1);
        for (int round = 0; round < 5000; ++round) {
            std::string line(random.bounded(16U), ' ');
            for (char &each : line)
                each = alphabet[random.bounded(quint32(alphabet.size()))];
            std::string left = line;
            for (const ShellCommand &command : commandsIn(line))
                std::fill_n(&left[command.begin], command.end - command.begin, ' ');
            QVERIFY2(left.find_first_not_of(" \n;&|") == std::string::npos, line.c_str());
        }
    }
};

SIGHTGLASS_TEST(ShellCommandTest)
#include "shell_command_test.moc"
