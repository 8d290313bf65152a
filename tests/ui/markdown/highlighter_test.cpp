#include "ui/markdown/highlighter.h"

#include "tests/support/suite.h"

using namespace sightglass;

class HighlighterTest : public QObject
{
    Q_OBJECT

private slots:
    void findsTokens_data()
    {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("tokens");
        QTest::newRow("python") << "for x in f(1.5): # go" << "K:for K:in F:f N:1.5 C:# go";
        QTest::newRow("py") << "'''a\nif'''\nif" << "S:'''a S:if''' K:if";
        QTest::newRow("js") << "const a = `x\ny` // z" << "K:const S:`x S:y` C:// z";
        QTest::newRow("TypeScript") << "interface A { b: string }" << "K:interface K:string";
        QTest::newRow("c++") << "#include /* a\nb */ \"q\\\"\" x1" << "K:#include C:/* a C:b */ S:\"q\\\"\"";
        QTest::newRow("java") << "final char c = 'x';" << "K:final K:char S:'x'";
        QTest::newRow("c#") << "foreach (var a in b)" << "K:foreach K:var K:in";
        QTest::newRow("go") << "func f() { \"open\nnil" << "K:func F:f S:\"open K:nil";
        QTest::newRow("rust") << "fn f<'a>(x: &'a str)" << "K:fn K:str";
        QTest::newRow("bash") << "echo a#b 'c\\' # d" << "K:echo S:'c\\' C:# d";
        QTest::newRow("sql") << "SELECT a From b -- c" << "K:SELECT K:From C:-- c";
        QTest::newRow("json") << "{\"a\": \"b\", \"c\": [2, null]}" << "Y:\"a\" S:\"b\" Y:\"c\" N:2 K:null";
        QTest::newRow("yaml") << "a-b: it's true # c" << "Y:a-b K:true C:# c";
        QTest::newRow("css") << "a { font-size: 2px }" << "Y:font-size N:2px";
        QTest::newRow("html") << "<a href=\"x\">b</a>" << "K:a Y:href S:\"x\" K:a";
        QTest::newRow("diff") << "--- a\n@@ 1\n-b\n+c\n d" << "C:--- a F:@@ 1 R:-b A:+c";
    }
    void findsTokens()
    {
        QFETCH(QString, code);
        const Language *language = languageNamed(QTest::currentDataTag());
        QVERIFY(language);
        constexpr std::string_view initials = "KSNCFYAR";
        QStringList found;
        HighlightedLine lexed;
        for (const QString &line : code.split(u'\n')) {
            lexed = highlightLine(*language, line, lexed.openRegion);
            for (const auto &[start, length, token] : lexed.spans)
                found << QChar(initials[size_t(token)]) + (u':' + line.sliced(start, length));
        }
        QTEST(found.join(u' '), "tokens");
    }

    void leavesOtherLanguagesAlone()
    {
        QVERIFY(!languageNamed("cobol"));
        QVERIFY(!languageNamed({}));
    }
};

SIGHTGLASS_TEST(HighlighterTest)
#include "highlighter_test.moc"
