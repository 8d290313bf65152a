#include "core/journal/framer.h"
#include "core/links/masking.h"
#include "tests/support/suite.h"

using namespace sightglass;

namespace {

const std::string aStandIn = "***-0123abcd";

/// A backtick stands for a quotation mark.
std::string quotedText(QString text)
{
    return text.replace(u'`', u'"').toStdString();
}

std::shared_ptr<KnownSecrets> knowing(const Json &password)
{
    auto secrets = std::make_shared<KnownSecrets>();
    secrets->add({.name = "password", .value = password, .standIn = aStandIn});
    return secrets;
}

std::string recordedBody(Masker masker, const Entry::Response &response, const std::string &body, size_t cut)
{
    std::string recorded;
    for (const Entry &sent :
         {Entry{.content = response}, Entry{.content = Entry::Data{body.substr(0, cut)}},
          Entry{.content = Entry::Data{body.substr(cut)}}, Entry{.content = Entry::End()}}) {
        for (const Entry &entry : masker.take(sent)) {
            if (const auto *data = std::get_if<Entry::Data>(&entry.content))
                recorded += data->bytes;
        }
    }
    return recorded;
}

} // namespace

class MaskingTest : public QObject
{
    Q_OBJECT

private slots:
    void tellsCredentialsFromData_data()
    {
        QTest::addColumn<QString>("json");
        QTest::addColumn<QString>("places");
        QTest::newRow("any spelling of a name")
            << "{`apiKey`:`a`,`OPENAI_API_KEY`:`b`,`x-api-key`:`c`,`github_token`:`d`,`clientSecret`:`e`}"
            << "/apiKey /OPENAI_API_KEY /x-api-key /github_token /clientSecret";
        QTest::newRow("at any depth") << "{`a`:[{`db`:{`password`:`p`,`host`:`h`}}]}" << "/a/0/db/password";
        QTest::newRow("a number only as a password")
            << "{`pin`:4711,`token`:4711,`max_tokens`:4096}" << "/pin";
        QTest::newRow("ordinary data")
            << "{`max_tokens`:`100`,`key`:`name`,`code`:`x`,`author`:`Ada`,`tokens`:[`a`],`nextPageToken`:`"
               "A1b2`,"
               "`cache_key`:`0123456789abcdef0`,`apiKey`:``,`password`:null,`secretary`:`Bo`}"
            << "";
        QTest::newRow("a key that looks like one") << "{`stripe_key`:`rk4a81c0ffee9`}" << "/stripe_key";
        QTest::newRow("by shape") << "{`db`:`postgres://u:p@h/d`,`h`:`Bearer a1`,`u`:`http://h:80/a@b`}"
                                  << "/db /h";
        QTest::newRow("a name that goes on")
            << "{`api_key_2`:`a`,`apiKeyValue`:`b`,`password_confirmation`:`c`,`access_tokens`:[`d`],"
               "`API_KEY_OPENAI`:`rk4a81c0ffee9`,`secret_key_base`:`rk4a81c0ffee9`}"
            << "/api_key_2 /apiKeyValue /password_confirmation /access_tokens/0 /API_KEY_OPENAI "
               "/secret_key_base";
        QTest::newRow("a name that goes on to describe")
            << "{`api_key_id`:`rk4a81c0ffee9`,`api_key_env`:`MY_PROVIDERS_API_KEY`,`password_hint`:`My first "
               "cat`,"
               "`access_token_expires_at`:`2030-01-01T00:00:00Z`}"
            << "";
        QTest::newRow("in a query") << "{`a`:`https://h/mcp?v=2&searchApiKey=rk4a81c0`,`b`:`https://h/"
                                       "?key=name`,`c`:`https://h/?key=${MY_API_KEY}`}"
                                    << "/a";
        QTest::newRow("in a connection string")
            << "{`a`:`Server=h;User Id=u;Password=p;`,`b`:`Server=h;Password=${P}`,`c`:`Try this; "
               "password=p`}"
            << "/a";
        QTest::newRow("a container")
            << "{`credentials`:{`type`:`basic`,`user`:`u`,`phrase`:`p`},`api_keys`:[`a`]}"
            << "/credentials/phrase /api_keys/0";
        QTest::newRow("a name and a value")
            << "[{`name`:`X-Api-Key`,`value`:`a`},{`name`:`Accept`,`value`:`b`}]" << "/0/value";
        QTest::newRow("the response to a request for one")
            << "{`name`:`adk_request_credential`,`response`:{`result`:`a`}}" << "/response/result";
        QTest::newRow("a schema") << "{`type`:`object`,`properties`:{`credentials`:{`default`:`none`}}}"
                                  << "";
    }
    void tellsCredentialsFromData()
    {
        QFETCH(QString, json);
        const Result<Json> parsed = Json::parse(quotedText(json));
        QVERIFY(parsed);
        QStringList places;
        for (const Secret &secret : credentialsIn(*parsed))
            places << QString::fromStdString(secret.place);
        QTEST(places.join(' '), "places");
    }

    void masksAnEchoWhereverItIsCutAndPutsItBack_data()
    {
        QTest::addColumn<QString>("password");
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("masked");
        QTest::newRow("in a sentence")
            << "`sk-12345`" << "`no sk-sk-12345 here, sk-1`" << "`no sk-***-0123abcd here, sk-1`";
        QTest::newRow("a word, only under its name") << "`user`" << "{`role`:`user`,`password`: `user`}"
                                                     << "{`role`:`user`,`password`: `***-0123abcd`}";
        QTest::newRow("in a patch") << "`user`" << "{`path`:`/password`,`value`:`user`}"
                                    << "{`path`:`/password`,`value`:`***-0123abcd`}";
        QTest::newRow("a number") << "4711" << "{`n`:4711,`password`:4711}"
                                  << "{`n`:4711,`password`:`***-0123abcd`}";
        QTest::newRow("a number in a string")
            << "4711" << "`{\\`password\\`:4711}`" << "`{\\`password\\`:\\`***-0123abcd\\`}`";
        QTest::newRow("escaped") << "`hunter\\`2`" << "`hunter\\`2`" << "`***-0123abcd`";
        QTest::newRow("escaped twice")
            << "`hunter\\`2`" << "`\\`hunter\\\\\\`2\\``" << "`\\`***-j0123abcd\\``";
        QTest::newRow("as Python escapes it") << "`hüter-22`" << "`h\\u00fcter-22`" << "`***-0123abcd`";
        QTest::newRow("in a URL") << "`a/b+c=1234`" << "`/?k=a%2Fb%2Bc%3D1234`" << "`/?k=***-u0123abcd`";
    }
    void masksAnEchoWhereverItIsCutAndPutsItBack()
    {
        QFETCH(QString, password);
        QFETCH(QString, body);
        QFETCH(QString, masked);
        const auto secrets = knowing(Json::parseOrAbsent(quotedText(password)));
        for (size_t cut = 0; cut <= quotedText(body).size(); ++cut)
            QCOMPARE(recordedBody(Masker(secrets), {200}, quotedText(body), cut), quotedText(masked));
        const Result<Json> sentBack = Json::parse(secrets->revealed(quotedText(masked)));
        QVERIFY(sentBack && *sentBack == Json::parseOrAbsent(quotedText(body)));
    }

    void aSecretThatBeginsAnotherDoesNotBreakItUp()
    {
        const auto secrets = knowing("sk-12345");
        secrets->add({.value = "sk-12345-and-more"});
        const std::string body = "sk-12345-and-more sk-12345";
        for (size_t cut = 0; cut <= body.size(); ++cut)
            QCOMPARE(recordedBody(Masker(secrets), {200}, body, cut), "***************** " + aStandIn);
    }

    void masksAWordOnlyInARefusal()
    {
        QCOMPARE(recordedBody(Masker(knowing("monkey")), {200}, "a monkey", 0), "a monkey");
        QCOMPARE(recordedBody(Masker(knowing("monkey")), {401}, "a monkey", 0), "a " + aStandIn);
    }

    void keepsTheLengthsOfBinaryFrames()
    {
        const std::string key = "sk-0123456789abcdef";
        const auto secrets = knowing(key);
        const std::string masked =
            recordedBody(Masker(secrets), {200, {{"content-type", std::string(protobufMediaType)}}}, key, 3);
        QVERIFY(masked.size() == key.size() && masked.starts_with(maskedValue));
        QCOMPARE(secrets->revealed(masked), key);
    }

    void putsBackTheNewestSecretAndNeverAStandIn()
    {
        const auto secrets = knowing("old-key-1");
        secrets->add({.value = "new-key-2", .standIn = aStandIn});
        QCOMPARE(secrets->revealed(secrets->masked(std::string("old-key-1"))), "new-key-2");
        QVERIFY(!secrets->canReveal(aStandIn + " ***-ffffffff"));
        QCOMPARE(secrets->revealed("[***-ffffffff] ***-bold***"), "[] ***-bold***");
    }

    void masksResponseHeaders()
    {
        const Headers plain{{"content-type", "text/plain"},
                            {"x-ratelimit-remaining-tokens", "90"},
                            {"content-location", "/threads/0123456789abcdef0/runs/1"}};
        QCOMPARE(maskedResponse({200, plain}).headers, plain);
        QCOMPARE(maskedResponse({200, {{"x-session-token", "a"}, {"location", "/?k=abc123def"}}}).headers,
                 (Headers{{"x-session-token", "***"}, {"location", "/?k=***"}}));
    }
};

SIGHTGLASS_TEST(MaskingTest)
#include "masking_test.moc"
