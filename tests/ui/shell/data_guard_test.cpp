#include "core/journal/recording.h"
#include "core/store/database.h"
#include "core/store/store.h"
#include "core/workspace/connection_json.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"

#include <QCheckBox>
#include <QFileDialog>
#include <QRandomGenerator>
#include <QSignalSpy>
#include <QTemporaryDir>

using namespace sightglass;
using namespace sightglass::test;

class DataGuardTest : public QObject
{
    Q_OBJECT

private slots:
    void closingWithUnsavedTurnsOffersToSaveThem_data()
    {
        QTest::addColumn<bool>("isDamaged");
        QTest::newRow("a full disk") << false;
        QTest::newRow("a store that did not open") << true;
    }
    void closingWithUnsavedTurnsOffersToSaveThem()
    {
        QFETCH(bool, isDamaged);
        const QTemporaryDir data;
        const QTemporaryDir elsewhere;
        if (QFile store(data.filePath(Store::fileName)); isDamaged && store.open(QIODevice::WriteOnly))
            store.write(QByteArray(4096, 'x'));
        std::string incompressible;
        for (QRandomGenerator random(1); incompressible.size() < 40'000;)
            incompressible += std::to_string(random.generate()) + ' ';
        const ScriptedServer server({runSaying("Saved"), runSaying(incompressible)});
        Window window(data.path());
        window.connectTo({.name = "agent", .url = server.url()});
        window.say("One");
        if (!isDamaged)
            window.workspace().store().write(
                [](Database &database) { database.run("PRAGMA max_page_count = 1"); });
        window.say("Two");

        QVERIFY(!window.widget().close());
        QVERIFY(window.shows("unsaved turns in 1 thread") && window.shows(isDamaged ? "damaged" : "is full"));
        window.choose("Cancel");
        QVERIFY(!window.widget().close());
        window.click("Save elsewhere…");
        auto *folders = window.find<QFileDialog>();
        QVERIFY(folders);
        folders->setDirectory(elsewhere.path());
        static_cast<QDialog *>(folders)->accept();
        QTRY_VERIFY(!window.widget().isVisible());

        const QByteArray saved = readFile(elsewhere.filePath("one.sightglass"));
        QVERIFY(saved.contains("Saved") && saved.contains(incompressible.substr(0, 50).c_str()));
        const Result<Recording> recording = parseRecording(saved.toStdString());
        QVERIFY(!entriesOf(recording).empty() && recording->journal->warnings().empty()
                && recording->protocol == "ag-ui");
    }

    void closesAtOnceWhenAllIsSaved()
    {
        const QTemporaryDir data;
        const ScriptedServer server({runSaying("Saved")});
        Window window(data.path());
        window.connectTo({.name = "agent", .url = server.url()});
        window.say("One");
        QVERIFY(window.widget().close());
    }

    void asksBeforeErasingSecretsThatNoKeychainTakes()
    {
        const QTemporaryDir data;
        const Connection old{.name = "billing",
                             .url = ScriptedServer::closedUrl(),
                             .settings =
                                 Json::object({{"extraInput", Json::object({{"apiKey", "hunter2"}})}}),
                             .id = "c"};
        Store(data.path()).saveConnection(old.id, toJson(old));
        for (const QString choice : {"Ask me next time", "Erase"}) {
            Window window(data.path());
            QTRY_VERIFY(window.shows("The settings of billing hold secrets"));
            window.choose(choice);
        }
        QVERIFY(Workspace(data.path()).connections().find(old.id).settings["extraInput"]["apiKey"].is("***"));
    }

    void deletingSaysThatDecisionsStayAndOffersToEraseThem()
    {
        const ScriptedServer server({runSaying("Hello")});
        Window window;
        window.connectTo({.name = "agent", .url = server.url()});
        window.say("One");
        const QSignalSpy erased(&window.workspace(), &Workspace::decisionsToBeErased);
        window.press(Qt::Key_K, Qt::ControlModifier);
        window.enter("delete thread");
        QTRY_VERIFY(window.shows("so do its decisions"));
        window.click("Erase what its decisions asked and answered");
        window.choose("Delete");
        QCOMPARE(erased.size(), 1);
    }
};

SIGHTGLASS_TEST(DataGuardTest)
#include "data_guard_test.moc"
