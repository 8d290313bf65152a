#include "core/clients/messages.h"
#include "core/clients/settings.h"
#include "core/clients/text_attachments.h"
#include "core/protocols/agui/announced_interrupts.h"
#include "core/protocols/agui/client/run_input.h"
#include "core/transcript/attached_text.h"
#include "tests/support/suite.h"

#include <QUuid>

using namespace sightglass;
using namespace sightglass::agui;
using Kind = Answer::Kind;

namespace {

constexpr double now = 1000;

Json json(std::string_view text)
{
    return *Json::parse(text);
}

Question question(const std::string &id, double expiresAt = 0)
{
    Question asked = questionOf(Json::object({{"id", id}, {"reason", "input"}}));
    asked.expiresAt = expiresAt;
    return asked;
}

Question announced(const std::string &id)
{
    Json frame = json(R"({"type": "CUSTOM", "name": "on_interrupt", "value": "Go?"})");
    frame.set("rawEvent", Json::object({{"id", id}}));
    return questionOf(agui::interruptAnnouncedBy(frame));
}

History waitingFor(std::vector<Question> questions)
{
    return {.threadId = "t", .questions = std::move(questions)};
}

bool isUuid(const Json &id)
{
    return id.string().size() == 36 && !QUuid::fromString(QString::fromStdString(id.string())).isNull();
}

} // namespace

class AguiInputTest : public QObject
{
    Q_OBJECT

private slots:
    void startsAThread()
    {
        Json input = *inputForMessage(
            {.state = nullptr},
            {.settings = Json::object({{"tools", *toolsSetting.parse(R"({"name":"pick"})", {})}})}, {"Hi"});
        QVERIFY(isUuid(input.take("threadId")));
        QVERIFY(isUuid(input.take("runId")));
        QVERIFY(isUuid(input.edit("messages")->editItems()[0].take("id")));
        QCOMPARE(input, json(R"({"protocolVersion": "1.0", "state": {}, "context": [], "forwardedProps": {},
            "messages": [{"role": "user", "content": "Hi"}], "tools": [
                {"name": "pick", "description": "", "parameters": {"type": "object", "properties": {}}}]})"));
    }

    void continuesAThread()
    {
        const History history{.threadId = "t", .messages = json(R"([{"id":"m"}])"), .state = json("[1]")};
        const Json input = *inputForMessage(history, {}, {"More"});
        QCOMPARE(input["threadId"].string(), "t");
        QCOMPARE(input["state"].serialize(), "[1]");
        QCOMPARE(input["messages"].at(0)["id"].string(), "m");
        QCOMPARE(input["messages"].at(1)["content"].string(), "More");
        QCOMPARE(history.messages.size(), 1);
    }

    void sendsAttachmentsAsParts()
    {
        const UserMessage message{"Look",
                                  {{"a.png", "image/png", "PNG"}, {"b.pdf", "application/pdf", "PDF"}}};
        QCOMPARE((*inputForMessage({}, {}, message))["messages"].at(0)["content"], json(R"([
            {"type": "text", "text": "Look"},
            {"type": "image", "source": {"type": "data", "value": "UE5H", "mimeType": "image/png"},
             "metadata": {"filename": "a.png"}},
            {"type": "document", "source": {"type": "data", "value": "UERG", "mimeType": "application/pdf"},
             "metadata": {"filename": "b.pdf"}}])"));
    }

    void sendsTextFilesAsText_data()
    {
        QTest::addColumn<QString>("mimeType");
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("fenced");
        QTest::newRow("source") << "video/mp2t" << QByteArray("é\r\n") << "```\né\r\n\n```";
        QTest::newRow("fences") << "text/markdown" << QByteArray("```\n````") << "`````\n```\n````\n`````";
        QTest::newRow("empty") << "application/x-zerosize" << QByteArray() << "```\n\n```";
        QTest::newRow("UTF-8 with a mark") << "text/plain" << QByteArray("\xEF\xBB\xBFhi") << "```\nhi\n```";
        QTest::newRow("UTF-16") << "text/csv" << QByteArray("\xFF\xFEh\0i\0", 6) << "```\nhi\n```";
        QTest::newRow("a drawing") << "image/svg+xml" << QByteArray("<svg/>") << "```\n<svg/>\n```";
        QTest::newRow("a picture") << "image/png" << QByteArray("\x89PNG") << "";
        QTest::newRow("a bitmap in ASCII") << "image/x-portable-bitmap" << QByteArray("P1 1 1 0") << "";
        QTest::newRow("zeros") << "application/x-tar" << QByteArray("a\0", 2) << "";
        QTest::newRow("a PDF") << "application/pdf" << QByteArray("%PDF") << "";
    }
    void sendsTextFilesAsText()
    {
        QFETCH(QString, mimeType);
        QFETCH(QByteArray, bytes);
        QFETCH(QString, fenced);
        const UserMessage sent = withTextFilesInline({"Look", {{"f", mimeType, bytes}}});
        QCOMPARE(sent.text, fenced.isEmpty() ? "Look" : "Look\n\nAttached file: f\n" + fenced);
        QCOMPARE(sent.attachments.size(), fenced.isEmpty() ? 1 : 0);
        QCOMPARE(QString::fromUtf8(splitAttachedTexts(sent.text.toStdString()).words), "Look");
    }

    void keepsTextFilesThroughAnEdit()
    {
        const QList<Attachment> files{{"a", {}, "Attached file: x\n```\ny\n```"}, {"b", {}, "2"}};
        const auto contentWith = [&](const QString &words) {
            return Json(withTextFilesInline({words, files}).text.toStdString());
        };
        for (const char *before : {"", "Old\n```\ncode\n```"})
            QCOMPARE((*reworded(Json::object({{"content", contentWith(before)}}), "New"))["content"],
                     contentWith("New"));
    }

    void refusesAMessageThatIsEmptyOrSkipsAQuestion()
    {
        QVERIFY(!inputForMessage({}, {}, {" \n"}));
        QVERIFY(!inputForMessage(waitingFor({question("a")}), {}, {"Never mind"}));
    }

    void answersInTheAgentsConvention_data()
    {
        QTest::addColumn<History>("history");
        QTest::addColumn<std::vector<Answer>>("answers");
        QTest::addColumn<QString>("sent");
        const std::string minted(mintedIdPrefix);
        using Answers = std::vector<Answer>;

        QTest::newRow("resume entries") << waitingFor({question("a"), question("b", now)})
                                        << Answers{{"a", Kind::Respond, "aisle"}, {"b", Kind::Dismiss}}
                                        << R"([{"interruptId":"a","status":"resolved","payload":"aisle"},)"
                                           R"({"interruptId":"b","status":"cancelled"}] {})";
        QTest::newRow("a command by id") << waitingFor({announced("a"), announced("b")})
                                         << Answers{{"a", Kind::Approve}, {"b", Kind::Reject}}
                                         << R"(none {"command":{"resume":{"a":true,"b":false}}})";
        QTest::newRow("a bare command")
            << waitingFor({announced(minted)}) << Answers{{minted, Kind::Respond, R"({"n":1})"}}
            << R"(none {"command":{"resume":{"n":1}}})";
        QTest::newRow("a dismissal has no command")
            << waitingFor({announced("a")}) << Answers{{"a", Kind::Dismiss}}
            << R"([{"interruptId":"a","status":"cancelled"}] {})";
    }
    void answersInTheAgentsConvention()
    {
        QFETCH(History, history);
        QFETCH(std::vector<Answer>, answers);
        const Json input = *inputForAnswers(history, {}, answers, now);
        const std::string resume = input["resume"].exists() ? input["resume"].serialize() : "none";
        QTEST(QString::fromStdString(resume + ' ' + input["forwardedProps"].serialize()), "sent");
    }

    void refusesAnswers_data()
    {
        QTest::addColumn<History>("history");
        QTest::addColumn<QStringList>("approved");
        QTest::addColumn<QString>("cause");
        QTest::newRow("nothing asked") << waitingFor({}) << QStringList() << "not waiting";
        QTest::newRow("one left out")
            << waitingFor({question("a"), question("b")}) << QStringList{"a"} << "exactly one";
        QTest::newRow("one twice") << waitingFor({question("a")}) << QStringList{"a", "a"} << "exactly one";
        QTest::newRow("one unasked") << waitingFor({question("a")}) << QStringList{"a", "b"} << "not waiting";
        QTest::newRow("expired") << waitingFor({question("a", now)}) << QStringList{"a"} << "expired";
    }
    void refusesAnswers()
    {
        QFETCH(History, history);
        QFETCH(QStringList, approved);
        QFETCH(QString, cause);
        std::vector<Answer> answers;
        for (const QString &id : approved)
            answers.push_back({id.toStdString(), Kind::Approve});
        const Result<Json> input = inputForAnswers(history, {}, answers, now);
        QVERIFY(!input);
        QVERIFY2(QString::fromStdString(input.error().message).contains(cause),
                 input.error().message.c_str());
    }

    void refusesDifferentAnswersToQuestionsWithoutIds()
    {
        const std::string a = std::string(mintedIdPrefix) + "1";
        const std::string b = std::string(mintedIdPrefix) + "2";
        const History history = waitingFor({announced(a), announced(b)});
        QVERIFY(inputForAnswers(history, {}, {{a, Kind::Approve}, {b, Kind::Approve}}, now));
        QVERIFY(!inputForAnswers(history, {}, {{a, Kind::Approve}, {b, Kind::Reject}}, now));
    }

    void putsToolResultsBehindTheirCall()
    {
        History history = waitingFor({{.kind = Question::Kind::ToolResult, .id = "c1"},
                                      {.kind = Question::Kind::ToolResult, .id = "c2"}});
        history.messages = json(R"([{"role": "assistant", "toolCalls": [{"id": "c1"}, {"id": "c2"}]},
                                    {"role": "assistant", "content": "Waiting."}])");
        Json input = *inputForAnswers(
            history, {}, {{"c1", Kind::Respond, R"("blue")"}, {"c2", Kind::Reject, "No screen."}}, now);
        QVERIFY(!input["resume"].exists());
        std::vector<Json> &messages = input.edit("messages")->editItems();
        QVERIFY(isUuid(messages.at(1).take("id")) && isUuid(messages.at(2).take("id")));
        QCOMPARE(messages[1].serialize(), R"({"role":"tool","toolCallId":"c1","content":"blue"})");
        QCOMPARE(messages[2].serialize(),
                 R"({"role":"tool","toolCallId":"c2","content":"No screen.","error":"No screen."})");
    }

    void putsAToolResultBehindTheLatestCallOfItsId()
    {
        History history = waitingFor({{.kind = Question::Kind::ToolResult, .id = "c"}});
        history.messages =
            json(R"([{"toolCalls": [{"id": "c"}]}, {"role": "tool"}, {"toolCalls": [{"id": "c"}]}])");
        const Json input = *inputForAnswers(history, {}, {{"c", Kind::Respond, R"("blue")"}}, now);
        QCOMPARE(input["messages"].at(3)["content"].string(), "blue");
    }

    void retriesAsANewRunUnlessItsAnswerHasExpired()
    {
        History history = waitingFor({question("a", now + 1)});
        QVERIFY(!inputForRetry(history, {}, now));
        history.lastInput = *inputForAnswers(history, {}, {{"a", Kind::Approve}}, now);
        Json again = *inputForRetry(history, {}, now);
        QVERIFY(again["runId"] != history.lastInput["runId"]);
        again.set("runId", history.lastInput["runId"]);
        QCOMPARE(again, history.lastInput);
        QVERIFY(!inputForRetry(history, {}, now + 1));
    }
};

SIGHTGLASS_TEST(AguiInputTest)
#include "agui_input_test.moc"
