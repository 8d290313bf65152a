#include "tests/support/peers/peers.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"

using namespace sightglass::test;

class AguiWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void showsAToolCallAndGoesOnWithTheThread()
    {
        Window window;
        window.enter(aguiUrl("tools"));
        window.enter("Weather in Oslo?");
        window.waitUntilIdle();
        QVERIFY2(window.transcript().contains("{\"city\":\"Oslo\"}"), qPrintable(window.transcript()));
        QVERIFY(window.transcript().endsWith("It is 12 °C and clear in Oslo."));

        window.enter("Thanks");
        window.waitUntilIdle();
        QVERIFY2(window.transcript().endsWith("You said: Thanks"), qPrintable(window.transcript()));
        QCOMPARE(window.transcript().count("It is 12 °C"), 1);
        QVERIFY(window.shows("No problems"));
    }

    void pausesForAnApproval_data()
    {
        QTest::addColumn<QString>("button");
        QTest::addColumn<bool>("isSent");
        QTest::newRow("approved") << "Approve" << true;
        QTest::newRow("rejected") << "Reject" << false;
    }
    void pausesForAnApproval()
    {
        QFETCH(QString, button);
        Window window;
        window.enter(aguiUrl("approve"));
        window.enter("Email Ada");
        window.waitUntilIdle();
        QCOMPARE(window.label("status"), "Needs approval");

        window.click(button);
        window.waitUntilIdle();
        QVERIFY2(window.transcript().contains("The email request is handled."),
                 qPrintable(window.transcript()));
        const std::string state = window.workspace().threads().first()->summary().state.serialize();
        QTEST(state.find("sent to ada@example.com") != std::string::npos, "isSent");
        QVERIFY(window.shows("No problems"));
    }

    void keepsWhatCameBeforeStop()
    {
        constexpr int patience = 30'000;
        Window window;
        window.enter(aguiUrl("chat"));
        window.enter("Count slowly");
        QTRY_VERIFY_WITH_TIMEOUT(window.transcript().contains("one, two"), patience);
        window.click("Stop");
        window.waitUntilIdle();
        QVERIFY(window.transcript().contains("one, two"));
        QVERIFY(!window.transcript().contains("twenty"));
        QVERIFY(window.shows("No problems"));
    }
};

SIGHTGLASS_TEST(AguiWindowTest)
#include "window_test.moc"
