#include "core/links/failure_reason.h"
#include "core/links/masking.h"
#include "tests/support/suite.h"

using namespace sightglass;

class WordingTest : public QObject
{
    Q_OBJECT

private slots:
    void masksSecretsInAUrl_data()
    {
        QTest::addColumn<QString>("url");
        QTest::addColumn<QString>("masked");
        QTest::newRow("nothing secret") << "http://a.test/b?x=1%262&flag" << "http://a.test/b?x=1%262&flag";
        QTest::newRow("a token as the user") << "https://t0ken@a.test/" << "https://***@a.test/";
        QTest::newRow("any case, repeated") << "http://a.test/?apiKey=1&n=2&ACCESS_TOKEN=a=b&apiKey=3"
                                            << "http://a.test/?apiKey=***&n=2&ACCESS_TOKEN=***&apiKey=***";
        QTest::newRow("a key under any name")
            << "http://a.test/?k=Zx81-key-0042&model=gpt-4o-mini" << "http://a.test/?k=***&model=gpt-4o-mini";
        QTest::newRow("a fragment") << "http://a.test/#access_token=1" << "http://a.test/";
    }
    void masksSecretsInAUrl()
    {
        QFETCH(QString, url);
        QTEST(QString::fromStdString(maskedUrl(QUrl(url))), "masked");
    }

    void namesTheCauseOfAFailure_data()
    {
        QTest::addColumn<QNetworkReply::NetworkError>("error");
        QTest::addColumn<QString>("url");
        QTest::addColumn<QString>("reason");
        QTest::newRow("unknown host") << QNetworkReply::HostNotFoundError << "http://u:p@a.test/?key=1"
                                      << "The host a.test was not found.";
        QTest::newRow("default port") << QNetworkReply::TimeoutError << "https://a.test/"
                                      << "The connection to a.test:443 timed out.";
        QTest::newRow("IPv6") << QNetworkReply::ConnectionRefusedError << "http://[::1]:2024/"
                              << "Nothing is listening on [::1]:2024.";
        QTest::newRow("anything else") << QNetworkReply::ProtocolFailure << "http://a.test/"
                                       << "The request to a.test:80 failed: Data corrupted.";
    }
    void namesTheCauseOfAFailure()
    {
        QFETCH(QNetworkReply::NetworkError, error);
        QFETCH(QString, url);
        QTEST(QString::fromStdString(reasonFor({error, "Data corrupted.", QUrl(url)})), "reason");
    }
};

SIGHTGLASS_TEST(WordingTest)
#include "wording_test.moc"
