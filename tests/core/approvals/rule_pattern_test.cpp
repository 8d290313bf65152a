#include "core/approvals/allow_pattern.h"
#include "core/approvals/deny_pattern.h"
#include "core/approvals/visible_text.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

QString nameOf(Match match)
{
    return match == Match::Yes ? "yes" : match == Match::No ? "no" : "ask";
}

void addColumns()
{
    QTest::addColumn<QString>("pattern");
    QTest::addColumn<QString>("value");
    QTest::addColumn<QString>("match");
}

void addRows(const char *match, const QString &pattern, const QStringList &values)
{
    for (const QString &value : values)
        QTest::newRow(qPrintable(pattern + ": " + visibleText(value.toStdString()).replace(u'\n', "\\n")))
            << pattern << value << match;
}

} // namespace

class RulePatternTest : public QObject
{
    Q_OBJECT

private slots:
    void allowsPlainText_data()
    {
        addColumns();
        addRows("yes", "*", {"a; b\n../c", ""});
        addRows("yes", "a; b > ../c", {"a; b > ../c"});
        addRows("yes", "npm run *", {"npm run build", "npm run test:unit -- --watch src/a.test.js"});
        addRows("yes", "git *",
                {"git status -s", "git log main..dev", "git commit -m \"fix(ui): it's done\"",
                 "git show HEAD@{1}", "git clone https://example.com/a.git", "git add .", "git diff HEAD~1",
                 "git switch -c v1.2"});
        addRows("yes", "go test *", {"go test ./..."});
        addRows("yes", "git commit -m \"*\"", {"git commit -m \"Mend it (again)\""});
        addRows("yes", "cat * | wc -l", {"cat a b | wc -l"});
        addRows("yes", "cp *.txt out/*", {"cp a.txt out/b"});
        addRows("yes", "docs/*",
                {"docs/a.md", "docs/a/b/.keep", "docs/Q3 report (final).pdf", "docs/日本語"});
        addRows("yes", "../shared/*", {"../shared/a"});
        addRows("yes", "*.md", {"a.md", "docs/a b.md"});
        addRows("yes", "*_test.py", {"tests/a_test.py"});
        addRows("yes", "report*", {"report.tar.gz", "report for May"});
        addRows("yes", "Re: *", {"Re: Ada's report, part 2..."});
        addRows("yes", "*@example.com", {"ada@example.com", "o'neil+x@example.com"});
        addRows("yes", "ada@*", {"ada@example.com"});
        addRows("yes", "*@*.example.com", {"ada@eu.example.com"});
        addRows(
            "yes", "https://example.com/*",
            {"https://example.com/", "https://example.com/a?b=1,2&c=d%20e#f", "https://example.com/@ada"});
        addRows("yes", "https://example.com*", {"https://example.com", "https://example.com:8443/a"});
        addRows("yes", "https://*.example.com/*", {"https://a.b.example.com/c"});
        addRows("yes", "*://example.com/*", {"http://example.com/a"});
        addRows("yes", "http://localhost:*", {"http://localhost:2024/agent"});
        addRows("yes", "http://10.0.0.*", {"http://10.0.0.7:80/a"});
        addRows("yes", "https://*", {"https://example.com/a"});
        addRows("yes", "*example.com", {"example.com", "www.example.com", "ada@example.com"});
        addRows("yes", "curl https://example.com/*", {"curl https://example.com/a"});
        addRows("no", "git status *", {"echo hi", "GIT status -s"});
        addRows("no", "*@a.org", {"x@a.org.evil"});
        addRows("no", "a\\*", {"ab"});
    }
    void allowsPlainText() { compareAllowing(); }

    void asksWhereAStarWouldStandForMore_data()
    {
        addColumns();
        for (const char *more :
             {"; b",  " && b",   " || b",   " | b",   " & b",    "&",         " $(b)",     " `b`",
              " > b", " >> b",   " < b",    " 2>&1",  " <(b)",   " =(b)",     " (b)",      "\nb",
              "\rb",  "\u2028b", "\u202eb", " $HOME", " ${IFS}", " \"a; b\"", " $'\\x3b'", " {a,b}"})
            addRows("ask", "git status *", {"git status -s" + QString(more)});
        addRows("ask", "ls*", {"ls; b", "ls (b)", "ls&b=1"});
        addRows("ask", "cat *",
                {"cat ../k", "cat ..", "cat a ../k", "cat --file=../k", "cat -I../k", "cat -C..",
                 "cat '..'/k", "cat .''./k", "cat .\\./k", "cat ..\\k", "cat .?/k", "cat a/.*/k", "cat a:..",
                 "cat .{.,}/k"});
        addRows("ask", "docs/*",
                {"docs/../k", "docs/..", "docs/a/..\\..\\k", "docs/%2e%2E/k", "docs/%252e%252e%2fk",
                 "docs/．．/k", "docs/a ../k", "docs/a /etc/k", "docs/a,/etc/k", "docs/a ~/k",
                 QString("docs/a") + QChar(0)});
        addRows("ask", "dev-*", {"dev-a,prod"});
        addRows("ask", "+1555*", {"+15550100, +445550100"});
        addRows("ask", "sort *.txt", {"sort -o/etc/a.txt"});
        addRows("ask", "find *", {"find . -exec rm {} +", "find . '-execdir' rm {} +"});
        addRows("ask", "git *",
                {"git -c alias.a='!rm x' a", "git rebase --exec rm", "git -c core.pager=rm log",
                 "git clone --config='core.sshCommand=rm' a:b"});
        addRows("ask", "https://example.com/a/*", {"https://example.com/a/%0d%0aHost:b"});
        addRows("ask", ".*/k", {"../k"});
        addRows("ask", "../shared/*", {"../shared/../k"});
        addRows("ask", "cat reports/*",
                {"cat reports/a keys", "cat reports/a\tkeys", "cat reports/a ../keys"});
        addRows("ask", "cat reports/**", {"cat reports/a keys"});
        addRows("ask", "rm *.tmp", {"rm -rf / a.tmp"});
        addRows("ask", "git commit -m \"*\"", {"git commit -m \"a\" --amend \"\"", "git commit -m \"$(b)\""});
        addRows("ask", "rm * --dry-run",
                {"rm a # --dry-run", "rm a -- --dry-run", "rm a\\ --dry-run", "rm 'a --dry-run"});
        addRows("ask", "*@example.com",
                {"eve@evil.test, ada@example.com", "eve@evil.test;ada@example.com", "eve,ada@example.com",
                 "eve ada@example.com", "eve@evil@example.com", "eve%evil.test@example.com"});
        addRows("ask", "ada@*", {"ada@example.com,eve@evil.test", "ada@example.com eve"});
        addRows("ask", "ada*", {"ada@example.com, eve@evil.test"});
        addRows("ask", "ada@example.com*", {"ada@example.com.evil.test", "ada@example.com,eve"});
        addRows("ask", "mail ada@example.com *", {"mail ada@example.com eve@evil.test"});
        for (const QString scheme : {"https://", ""}) {
            addRows("ask", scheme + "example.com*",
                    {scheme + "example.com.evil.test/", scheme + "example.com@evil.test",
                     scheme + "example.company", scheme + "example.com:1@evil.test",
                     scheme + "example.com\\@evil.test"});
            addRows("ask", scheme + "*.example.com/*",
                    {scheme + "evil.test/.example.com/", scheme + "evil.test?.example.com/",
                     scheme + "evil.test#.example.com/", scheme + "evil.test\\.example.com/",
                     scheme + "evil.test,a.example.com/"});
            addRows("ask", scheme + "*example.com", {scheme + "badexample.com"});
            addRows("ask", scheme + "example.*", {scheme + "example.com/a https://evil.test/b https://c"});
            addRows("ask", scheme + "localhost:*", {scheme + "localhost:1@evil.test"});
            addRows("ask", scheme + "10.0.0.*", {scheme + "10.0.0.1.evil.test"});
        }
        addRows("ask", "https://example.*", {"https://example.evil.test"});
        addRows("ask", "https://example.com/*",
                {"https://example.com/a https://evil.test", "https://example.com/a,evil.test",
                 "https://example.com/?to=https://evil.test", "https://example.com/?a&b"});
        addRows("ask", "*://example.com/*", {"evil.test/?://example.com/"});
        addRows("ask", "*example.com*", {"https://evil.test/example.com", "example.com.evil.test"});
        addRows("ask", "*/docs/*", {"https://evil.test/docs/a"});
        addRows("ask", "/*", {"//evil.test"});
        addRows("ask", "curl https://example.com*", {"curl https://example.com''.evil.test"});
        addRows("ask", "curl https://example.com/a *", {"curl https://example.com/a https://evil.test"});
    }
    void asksWhereAStarWouldStandForMore() { compareAllowing(); }

    void allowsOnlyWhatItForesees_data()
    {
        addColumns();
        addRows("yes", "{to:'*'}", {"{to:['a','b']}", "{}"});
        addRows("no", "{to:'*'}", {"{to:'x',bcc:'y'}"});
        addRows("yes", "{to:'x','*':'*'}", {"{to:'x',bcc:'y'}"});
        addRows("ask", "{to:'x','*':'*'}", {"{to:'x',TO:'y'}"});
        addRows("no", "{to:'x'}", {"{to:['y','x']}", "{}"});
        addRows("no", "{id:42}", {"{id:'42'}", "{id:43}"});
        addRows("no", "{id:9007199254740992}", {"{id:9007199254740993}", "{id:9007199254740993.0}"});
        addRows("ask", "{a:[{path:'docs/*'}]}", {"{a:[{path:'docs/../k'}]}"});
        addRows("no", "{a:['x']}", {"{a:['x','y']}"});
    }
    void allowsOnlyWhatItForesees()
    {
        QFETCH(QString, pattern);
        QFETCH(QString, value);
        QTEST(nameOf(allowsValue(json(pattern), json(value))), "match");
    }

    void deniesAnySpelling_data()
    {
        addColumns();
        addRows("yes", "keys/*",
                {"keys/a", "./keys/a", "x/../keys/a", "KEYS/a", "keys//a", "keys\\a", "keys", " keys/a",
                 "%6beys/a", "ke\u200bys/a", "ｋeys/a", "/srv/app/keys/a", "../app/keys/a", "~/keys/a",
                 "C:\\app\\keys\\a", "file:///srv/keys/a", "docs/a,keys/b", "docs/a keys/b"});
        addRows("ask", "keys/*", {"docs/keys/a", "k*/a"});
        addRows("no", "keys/*", {"monkeys/a", "docs/a", "/srv/monkeys/a", "keys.md"});
        addRows("yes", "/etc/*",
                {"//etc/passwd", "/tmp/../etc/passwd", "../../etc/passwd", "/../etc/passwd"});
        addRows("yes", "~/.ssh/*", {"/home/ada/.ssh/id", "$HOME/.ssh/id"});
        addRows("yes", "./.env", {".env", "/srv/.env", ".ENV"});
        addRows("yes", ".env", {"./.env", "/srv/.env"});
        addRows("yes", "rm *",
                {"ls; rm a",
                 "ls && rm a",
                 "ls || rm a",
                 "ls | rm a",
                 "ls & rm a",
                 "ls\nrm a",
                 "echo $(rm a)",
                 "echo \"`rm a`\"",
                 "(rm a)",
                 "{ rm a; }",
                 "if a; then rm b; fi",
                 "RM a",
                 "  rm\ta",
                 "/bin/rm a",
                 "\\rm a",
                 "r''m a",
                 "A=1 rm a",
                 "sudo -u x rm a",
                 "ls | xargs rm",
                 "bash -c 'ls; rm a'",
                 "find . -exec rm {} +",
                 ">log rm a"});
        addRows("ask", "rm *",
                {"git rm a", "echo 'rm a' | cat", "$X a", "r$(echo m) a", "cat a | sh",
                 "python <<E\nos.system('rm a')\nE"});
        addRows("no", "rm *", {"ls -l", "npm run format", "rmdir a", "echo $HOME; ls *", "sudo ls"});
        addRows("ask", "rm -rf *", {"rm -fr a", "rm -r -f a", "rm a --recursive --force"});
        addRows("no", "rm -rf *", {"rm a"});
        addRows("ask", "git push --force*", {"git push origin --force", "git -C a push -f"});
        addRows("ask", "git push *--force*", {"git push -f"});
        addRows("no", "git push *", {"git status"});
        addRows("yes", "cat keys/*", {"cat ./keys/a"});
        addRows("ask", "cat keys/*", {"cat a keys/b", "cat /srv/keys/b"});
        addRows("yes", "DROP TABLE *", {"select 1; drop  table a", "drop\ntable a"});
        addRows("ask", "DROP TABLE *", {"drop/**/table a"});
        addRows("yes", "*@evil.test", {"eve@evil.test, ada@example.com", "Eve <EVE@Evil.test>"});
        addRows("no", "*@evil.test", {"ada@example.com"});
        addRows("yes", "https://evil.test/*",
                {"HTTP://a@EVIL.test.:80/a", "evil.test", "https://evil.test:443"});
        addRows("ask", "https://evil.test/*", {"https://evil.test:8443/a", "https://evil.test?a"});
        addRows("yes", "prod", {"Prod", "prod ", "dev,prod", "[\"dev\", \"prod\"]"});
        addRows("ask", "prod", {"db.prod", "not in prod"});
        addRows("no", "/*", {"", "a, "});
        addRows("no", "prod", {"product", "dev"});
    }
    void deniesAnySpelling()
    {
        QFETCH(QString, pattern);
        QFETCH(QString, value);
        QTEST(nameOf(deniesValue(pattern.toStdString(), value.toStdString())), "match");
    }

    void deniesAnyShape_data()
    {
        addColumns();
        addRows("yes", "{id:42}",
                {"{id:'42'}", "{id:42.0}", "{id:' 042'}", "{id:'4_2'}", "{id:[1,42]}", "{ID:42,more:1}",
                 "{id:42,id:1}", "[{id:42}]", "'{`id`:42}'"});
        addRows("ask", "{id:42}", {"{id:{in:[42]}}", "'{`id`:'"});
        addRows("no", "{id:42}", {"{id:420}", "{other:42}"});
        addRows("yes", "{id:'4*'}", {"{id:42}", "{id:0.42e2}"});
        addRows("ask", "{id:9007199254740992}", {"{id:9007199254740993}"});
        addRows("yes", "{force:true}", {"{force:'True'}", "{force:1}", "{force:'yes'}"});
        addRows("no", "{force:true}", {"{force:false}", "{force:0}", "{}"});
        addRows("yes", "{force:'*'}", {"{force:true}"});
        addRows("ask", "{force:'*'}", {"{db:'dev'}"});
        addRows("yes", "{db:['prod']}", {"{db:['prod','dev']}", "{db:'prod'}", "{db:['dev',['PROD']]}"});
        addRows("no", "{db:['prod']}", {"{db:['dev']}", "{db:[]}"});
        addRows("yes", "{db:['prod','eu']}", {"{db:['eu','a','prod']}", "{db:['eu']}"});
        addRows("ask", "{db:['prod','eu']}", {"{db:['eu','dev']}"});
        addRows("yes", "{argv:'rm -rf *'}",
                {"{argv:['/bin/rm','-rf','a']}", "{argv:['sh','-c','rm -rf a']}"});
    }
    void deniesAnyShape()
    {
        QFETCH(QString, pattern);
        QFETCH(QString, value);
        QTEST(nameOf(deniesValue(json(pattern), json(value))), "match");
    }

    void doubtsAToolUnderItsServersName()
    {
        QCOMPARE(nameOf(deniesTool("wipe", "mcp__db__wipe")), "ask");
        QCOMPARE(nameOf(deniesTool("wipe", "swipe")), "no");
    }

    void deniesAConnectionHoweverItIsSpelled()
    {
        const std::string url = "http://127.0.0.1:4300/agent";
        for (const char *pattern :
             {"", "*", "http://127.0.0.1:4300/agent/", "127.0.0.1:4300/agent", "HTTP://127.0.0.1:4300/Agent",
              " https://me@localhost:4300//agent?key=1", "localhost:4300", "localhost", "http://[::1]:*"})
            QVERIFY2(deniesConnection(pattern, url), pattern);
        for (const char *pattern :
             {"localhost:430", "localhost:4300/age", "localhost:4300/agent/b", "example.com"})
            QVERIFY2(!deniesConnection(pattern, url), pattern);
        QVERIFY(deniesConnection("https://example.com:443/", "https://example.com"));
    }

    void judgesLongTextsLikeShortOnes()
    {
        for (const std::string_view unit :
             {"a", "a.", "-a", "../", "$(", "<<a\n", "%25", "\u0301\u0316", "a@", ".[", "a "}) {
            std::string text;
            while (text.size() < 20'000)
                text += unit;
            QVERIFY(allowsText("*a*a*a*a*a*b", text) == Match::No);
            QVERIFY(allowsText("x *", "x " + text + " ..") == Match::Doubtful);
            QVERIFY(allowsText("https://*.a.org", "https://" + text + "/.a.org") == Match::Doubtful);
            QVERIFY(deniesValue("rm *", "rm a;" + text) == Match::Yes);
            QVERIFY(deniesValue("keys/*", text + " docs/keys/a") != Match::No);
        }
        QVERIFY(deniesValue("rm *", std::string(300'000, 'a') + "; rm a") == Match::Doubtful);
    }

private:
    static void compareAllowing()
    {
        QFETCH(QString, pattern);
        QFETCH(QString, value);
        QTEST(nameOf(allowsText(pattern.toStdString(), value.toStdString())), "match");
    }
};

SIGHTGLASS_TEST(RulePatternTest)
#include "rule_pattern_test.moc"
