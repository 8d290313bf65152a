#include "core/debugger/exchange.h"
#include "core/debugger/sharing.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

#include <QProcess>

using namespace sightglass;
using namespace sightglass::test;

namespace {

using Content = SharedCopy::Content;

const QString secretStory =
    "REQUEST messages:[{id:'u',role:'user',content:'I am "
    "Hopper'}],state:{name:'Hopper',type:'Hopper',age:86753};"
    + run(opened("m", "Hop")
          + "TEXT_MESSAGE_CONTENT messageId:'m',delta:'per, 日本';TEXT_MESSAGE_END messageId:'m';"
          + "TOOL_CALL_START toolCallId:'c',toolCallName:'pay';TOOL_CALL_ARGS "
            "toolCallId:'c',delta:'{`to`:`Hop';"
            "TOOL_CALL_ARGS toolCallId:'c',delta:'per\\\\n`,`now`:tr';TOOL_CALL_ARGS "
            "toolCallId:'c',delta:'ue,`sum`:86753}';"
            "TOOL_CALL_END toolCallId:'c';"
          + returned("c", "Hopper")
          + "STATE_DELTA delta:[{op:'replace',path:'/gone',value:{id:'Hopper'}}];!data: Hopper\r\n\r\n;");

Json harOf(const std::string &body)
{
    Json exchange = json("{request:{method:'POST',url:'http://a:hunter2@host/"
                         "agent?k=hunter2',headers:[{name:'Cookie',value:'hunter2'}],"
                         "postData:{text:'{`messages`:[{`id`:`u`,`role`:`user`,`content`:`Hi`}]}'}},"
                         "response:{status:200,content:{mimeType:'text/event-stream'}}}");
    exchange.edit("response")->edit("content")->set("text", body);
    const Json page =
        json("{request:{method:'GET'},response:{status:200,content:{mimeType:'text/html',text:'<p>'}}}");
    return Json::object({{"log", Json::object({{"entries", Json::array({page, exchange, page})}})}});
}

std::string bodyOf(const std::vector<Entry> &journal)
{
    std::string body;
    for (const Entry &entry : journal) {
        if (const auto *data = std::get_if<Entry::Data>(&entry.content))
            body += data->bytes;
    }
    return body;
}

} // namespace

class SharingTest : public QObject
{
    Q_OBJECT

private slots:
    void aMaskedCopyHasNeitherContentNorTitle()
    {
        const SharedCopy copy =
            *sharedCopyOf("ag-ui", "Hopper", MemoryJournal(journalOf(secretStory)), Content::Masked);
        const std::string file = *FileReader(*copy.file).read({});
        for (const char *secret : {"Hop", "per", "86753", "日", "pay"})
            QVERIFY2((file + copy.conversation).find(secret) == std::string::npos, file.c_str());
    }

    void aPlainCopyIsTheSameButForCredentials()
    {
        std::vector<Entry> journal = journalOf(secretStory);
        auto &request = std::get<Entry::Request>(journal.front().content);
        request.url = "http://host/agent?api_key=hunter2";
        request.headers = {{"Authorization", "Bearer hunter2"}};
        request.body->insert(1, R"("forwardedProps":{"password":"hunter2"},)");
        const SharedCopy copy = *sharedCopyOf("ag-ui", "Title", MemoryJournal(journal), Content::Kept);
        const std::string file = *FileReader(*copy.file).read({});
        QCOMPARE(file.find("hunter2"), std::string::npos);
        QCOMPARE(Played(entriesOf(parseRecording(file))).result().serialize(),
                 Played(journal).result().serialize());
    }

    void aRequestFromAFileLosesTheCredentialsInItsBody()
    {
        const std::string body = jsonText("{state:{copy:'rk4a81c0ffee9',token:'***-0123abcd'},forwardedProps:"
                                          "{apiKey:'rk4a81c0ffee9',password:'hunter'}}");
        const QString command = QString::fromStdString(
            curlCommandOf(withoutCredentials({"POST", "http://host/agent", {}, body})));
        QVERIFY2(!command.contains("c0ffee") && !command.contains("hunter"), qPrintable(command));
        QVERIFY(command.contains("***-0123abcd") && command.contains("forwardedProps"));
    }

    void aShellReadsTheCurlCommandAsItWasMeant_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("quotes and substitutions") << "it's \"$(echo no)\" `echo no` \\ !! é";
        QTest::newRow("control characters") << "a\n\x1b[201~'$HOME\\n1";
    }
    void aShellReadsTheCurlCommandAsItWasMeant()
    {
        QFETCH(QString, text);
        const std::string command =
            curlCommandOf({"POST", text.toStdString(), {{"x", text.toStdString()}}, text.toStdString()});
        QCOMPARE(command.find('\x1b'), std::string::npos);
        QProcess shell;
        shell.start("bash", {"-c", "curl() { printf '%s|' \"$@\"; }; " + QString::fromStdString(command)});
        QVERIFY(shell.waitForFinished());
        QCOMPARE(
            QString(shell.readAllStandardOutput()),
            QString("--no-buffer|--globoff|--request|POST|--url|%1|--header|x: %1|--data-raw|%1|").arg(text));
    }

    void readsTheStreamsOfAHarFile()
    {
        const std::string har =
            harOf(bodyOf(journalOf(run(said("m", "Hello"))))).serialize(Json::Layout::Indented);
        for (const std::string &file : {"\xEF\xBB\xBF" + har, har.substr(0, har.size() - 60)}) {
            const Result<Recording> recording = parseRecording(file);
            QVERIFY(recording);
            QCOMPARE(Played(entriesOf(recording)).rows(), "user: Hi | final: Hello");
            QCOMPARE(recording->journal->warnings().size(), file.size() < har.size() ? 1U : 0U);
            QCOMPARE(recordingLine(entriesOf(recording).front()).find("hunter2"), std::string::npos);
        }
        QVERIFY(parseRecording(harOf({}).serialize()).error().message.find("no content")
                != std::string::npos);
    }
};

SIGHTGLASS_TEST(SharingTest)
#include "sharing_test.moc"
