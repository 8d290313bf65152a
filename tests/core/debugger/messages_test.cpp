#include "core/debugger/journal_mask.h"
#include "core/debugger/timeline.h"
#include "core/protocols/protocol.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

Entry sentToProgram(const QString &json)
{
    return {1, 1, Entry::Sent{jsonText(json) + '\n'}};
}

Entry writtenByProgram(const QString &json)
{
    return {1, 1, Entry::Data{jsonText(json) + '\n'}};
}

/// Both sides use the id 1 at once.
std::vector<Entry> crossedRequests()
{
    return {{1, 1, Entry::Request{"SPAWN", "agent"}},
            {1, 2, Entry::Request{"STDERR", "agent"}},
            sentToProgram("{id:1,method:'ask'}"),
            {1, 1, Entry::Data{"Loading\n{\"id\":1,"}},
            {1, 2, Entry::Data{"warning\n"}},
            {1, 1, Entry::Data{"\"method\":\"may\"}\n"}},
            sentToProgram("{method:'cancel'}"),
            writtenByProgram("{id:1,error:{}}"),
            sentToProgram("{id:1,result:null}"),
            writtenByProgram("{id:'1',result:1}"),
            {1, 1, Entry::End{}}};
}

/// Each message as who sent it, its kind, and the index of its partner.
QString listedMessages(const std::vector<Entry> &journal, size_t entriesPerBatch,
                       const Protocol *protocol = nullptr)
{
    MessageRecorder recorder(protocol);
    Timeline timeline;
    for (size_t index = 0; index < journal.size(); ++index) {
        recorder.enterEntry(journal[index]);
        recorder.leaveEntry(Position(index));
        if ((index + 1) % entriesPerBatch == 0 || index + 1 == journal.size())
            timeline.append({.messages = recorder.take()});
    }
    const QStringList kinds{"request", "notification", "result", "error", "text", "stderr", "start", "end"};
    QStringList list;
    for (const WireMessage &message : timeline.messages())
        list << (message.sender == WireMessage::Sender::Client ? ">" : "<") + kinds[int(message.kind)]
                    + (message.partner ? QString::number(*message.partner) : "");
    return list.join(u' ')
         + (std::ranges::is_sorted(timeline.messages(), {}, &WireMessage::position) ? "" : " unsorted");
}

} // namespace

class MessagesTest : public QObject
{
    Q_OBJECT

private slots:
    void pairsEachSidesRequests()
    {
        for (const size_t entriesPerBatch : {1, 4, 100}) {
            QCOMPARE(listedMessages(crossedRequests(), entriesPerBatch),
                     ">start >request6 <text <stderr <request7 >notification <error1 >result4 <result <end");
        }
    }

    void tellsWhoSpokeInALog()
    {
        Protocol protocol;
        protocol.isAgentsMethod = [](std::string_view method) { return method == "may"; };
        const std::vector log{Entry{1, 1, Entry::Response{200}}, writtenByProgram("{id:1,method:'ask'}"),
                              writtenByProgram("{id:1,method:'may'}"), writtenByProgram("{id:1,result:1}"),
                              writtenByProgram("{id:1,result:2}")};
        QCOMPARE(listedMessages(log, 1, &protocol), ">request3 <request2 >result1 <result0");
        QCOMPARE(listedMessages(log, 1), "");
    }

    void aMaskedExportKeepsTheLinesInOrder()
    {
        const std::vector<Entry> masked = maskedJournal(protocols().front(), crossedRequests());
        QCOMPARE(listedMessages(masked, 1).remove(QRegularExpression("[^<>]")), ">><<<><><<");
    }
};

SIGHTGLASS_TEST(MessagesTest)
#include "messages_test.moc"
