#include "core/clients/secrets.h"
#include "core/inbox/approval_service.h"
#include "core/inbox/decision_log.h"
#include "tests/core/secrets/stored_bytes.h"
#include "tests/support/conversation/conversation.h"
#include "tests/support/conversation/fake_keychain.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

#include <QSignalSpy>
#include <QTemporaryDir>

using namespace sightglass;
using namespace sightglass::test;

namespace {

test::Reply runWithState(const Json &state)
{
    return runOf({Json::object({{"type", "STATE_SNAPSHOT"}, {"snapshot", state}}).serialize()});
}

test::Reply runAskingWith(const QString &members)
{
    return runOf({},
                 jsonText("{type:'interrupt',interrupts:[{id:'q',reason:'input_required'" + members + "}]}"));
}

std::vector<Decision> logOf(ApprovalService &approvals)
{
    std::optional<std::vector<Decision>> entries;
    readLogPage(approvals.workspace().store(), {}, INT64_MAX, &approvals,
                [&](auto page) { entries = *page; });
    return QTest::qWaitFor([&] { return entries.has_value(); }) ? *entries : std::vector<Decision>();
}

} // namespace

class LiveSecretsTest : public QObject
{
    Q_OBJECT

private slots:
    void theAgentGetsBackWhatTheJournalNeverHad()
    {
        const QTemporaryDir folder;
        FakeKeychain::Entries keychain;
        qputenv("SIGHTGLASS_TEST_DSN", "hunter-env");
        const QString members = "apiKey:'hunter-key-1',db:{password:'hunter',pin:4711},max_tokens:4096,dsn:";
        const Json sent = json("{" + members + "'hunter-env'}");
        const Json state =
            Json::object({{"props", sent}, {"auth", "hunter-header"}, {"sessionToken", "its-own-1"}});
        const ScriptedServer server({runWithState(state), runSaying("Two"), runSaying("Three")});
        Connection saved{.url = server.url("/agent?zz=hunter-query-0001"),
                         .settings = json("{extraInput:{" + members + "'${SIGHTGLASS_TEST_DSN}'}}"),
                         .headers = {{"Authorization", "Bearer hunter-header"}}};
        {
            Workspace workspace(folder.path(), std::make_unique<FakeKeychain>(keychain));
            saved = workspace.connections().save(saved);
            QCOMPARE(Conversation(workspace.newThread(saved)).say("My key is hunter-key-1"), "success");
        }
        QCOMPARE(server.input(0)["forwardedProps"].serialize(), sent.serialize());
        QVERIFY(!keychain.value(saved.id).contains("hunter-env"));
        {
            Workspace workspace(folder.path(), std::make_unique<FakeKeychain>(keychain));
            Conversation chat(workspace.openThread(1));
            chat.settle();
            QCOMPARE(chat.say("Again"), "success");
            QCOMPARE(chat.problems(), "");
            QCOMPARE(server.requests().at(1).url, "/agent?zz=hunter-query-0001");
            QCOMPARE(server.input(1)["forwardedProps"].serialize(), sent.serialize());
            QCOMPARE(server.input(1)["state"].serialize(), state.serialize());
            QCOMPARE(server.input(1)["messages"].at(0)["content"].string(), "My key is hunter-key-1");

            saved.settings.edit("extraInput")->set("apiKey", "hunter-key-2");
            workspace.connections().save(saved);
            QCOMPARE(chat.say("With a new key"), "success");
            QCOMPARE(server.input(2)["state"]["props"]["apiKey"].string(), "hunter-key-2");

            QSignalSpy exported(chat.thread(), &ThreadSession::saved);
            chat->saveRecording(folder.filePath("export.sightglass"));
            QVERIFY(exported.wait());
            QCOMPARE(QFileInfo(folder.filePath("export.sightglass")).permissions().toInt() & 0x77, 0);
        }
        const QByteArray stored = storedBytes(folder.path());
        QVERIFY(!stored.contains("hunter") && !stored.contains("\":4711"));
        QVERIFY(stored.contains("max_tokens\\\":4096") && stored.contains("its-own-1"));

        Workspace withoutKeychain(folder.path());
        Conversation chat(withoutKeychain.openThread(1));
        chat.settle();
        QVERIFY(QString::fromStdString(chat.say("More")).contains("not available in this run"));
        QCOMPARE(server.requests().size(), 3);
    }

    void refusesJsonThatLacksAValue_data()
    {
        QTest::addColumn<QString>("configurable");
        QTest::addColumn<QString>("cause");
        QTest::newRow("a mask") << "{a:{apiKey:'***'}}" << "configurable.a.apiKey is not available";
        QTest::newRow("a variable") << "{db:'${SIGHTGLASS_UNSET}'}" << "variable SIGHTGLASS_UNSET";
        QTest::newRow("a part of a key")
            << "{apiKey:'sk-${SIGHTGLASS_UNSET}'}" << "variable SIGHTGLASS_UNSET";
        QTest::newRow("a template is the agent's") << "{prompt:'Greet ${SIGHTGLASS_UNSET}'}" << "Accepted";
    }
    void refusesJsonThatLacksAValue()
    {
        QFETCH(QString, configurable);
        QFETCH(QString, cause);
        const Result<> usable =
            checkCredentials({.settings = Json::object({{"configurable", json(configurable)}})});
        const QString outcome = usable ? "Accepted" : QString::fromStdString(usable.error().message);
        QVERIFY2(outcome.contains(cause), qPrintable(outcome));
    }

    void aSecretInAnAnswerIsInNoJournalOrLog_data()
    {
        QTest::addColumn<QString>("question");
        QTest::addColumn<QString>("answer");
        QTest::addColumn<bool>("hasKeychain");
        const QString named = "{user:'ada',password:'hunter'}";
        QTest::newRow("by its name") << "" << named << true;
        QTest::newRow("by its schema")
            << ",responseSchema:{type:'object',properties:{word:{type:'string',writeOnly:true}}}"
            << "{word:'hunter'}" << true;
        QTest::newRow("because one was asked for")
            << ",metadata:{sightglass:{wantsSecret:true}}" << "'hunter'" << true;
        QTest::newRow("with no keychain") << "" << named << false;
    }
    void aSecretInAnAnswerIsInNoJournalOrLog()
    {
        QFETCH(QString, question);
        QFETCH(QString, answer);
        QFETCH(bool, hasKeychain);
        const QTemporaryDir folder;
        FakeKeychain::Entries entries;
        const auto keychain = [&] { return hasKeychain ? std::make_unique<FakeKeychain>(entries) : nullptr; };
        const ScriptedServer server({runAskingWith(question), refusal(503, "{}"), runSaying("In")});
        {
            Workspace workspace(folder.path(), keychain());
            ApprovalService approvals(workspace);
            Conversation chat(workspace.newThread({.url = server.url()}));
            QCOMPARE(chat.say("Sign in"), "interrupt");
            QCOMPARE(chat.answer(Answer::Kind::Respond, jsonText(answer)), "refused");
            QVERIFY(logOf(approvals).at(0).response.serialize().find("***") != std::string::npos);
        }
        QCOMPARE(server.input(1)["resume"].at(0)["payload"].serialize(), jsonText(answer));
        QVERIFY(!storedBytes(folder.path()).contains("hunter"));

        Workspace workspace(folder.path(), keychain());
        Conversation chat(workspace.openThread(1));
        chat.settle();
        const QString outcome = QString::fromStdString(chat.retry());
        QVERIFY2(outcome.contains(hasKeychain ? "success" : "no longer available"), qPrintable(outcome));
        QCOMPARE(server.input(2)["resume"].at(0)["payload"].exists(), hasKeychain);
        QVERIFY(!hasKeychain || server.input(2)["resume"] == server.input(1)["resume"]);
        workspace.deleteThread(1);
        QTRY_VERIFY(entries.isEmpty());
    }

    void deletingAThreadCanEraseWhatItsDecisionsSaid_data()
    {
        QTest::addColumn<bool>("erases");
        QTest::newRow("kept") << false;
        QTest::newRow("erased") << true;
    }
    void deletingAThreadCanEraseWhatItsDecisionsSaid()
    {
        QFETCH(bool, erases);
        const QTemporaryDir folder;
        QVERIFY(QFile::copy(dataPath("store/version2-waiting.db"), folder.filePath(Store::fileName)));
        {
            Workspace workspace(folder.path());
            ApprovalService approvals(workspace);
            QTRY_VERIFY(!approvals.queue().all().empty());
            approvals.setRules({});
            for (const ThreadKey key : {3, 4})
                workspace.deleteThread(key, erases ? Workspace::Decisions::EraseContent
                                                   : Workspace::Decisions::Keep);
            const std::vector<Decision> log = logOf(approvals);
            QCOMPARE(log.size(), 2);
            QVERIFY(!log[0].rule.empty() && log[0].tool == "send_email" && log[0].choice == Choice());
            QCOMPARE(log[1].person, "tester");
        }
        for (const char *content : {"Attached.", "attached.", "Email Ada", "requires approval"})
            QCOMPARE(storedBytes(folder.path()).contains(content), !erases);
    }
};

SIGHTGLASS_TEST(LiveSecretsTest)
#include "live_secrets_test.moc"
