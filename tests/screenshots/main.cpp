// Usage: screenshots FOLDER
// Works the real window through the scripted demo and a scripted coding agent, and saves the pictures of the
// manual.

#include "tests/support/server/wire.h"
#include "tests/support/stand_ins/acp_agent.h"
#include "tests/support/window/window.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QDir>
#include <QLineEdit>

using namespace sightglass;
using namespace sightglass::test;

namespace {

const QString pricesBefore =
    R"(def price_basket(items):\n    total = 0\n    for item in items:\n)"
    R"(        price = price_of(item.sku)\n        total += price * item.count\n    return total\n)";
const QString pricesAfter =
    R"(def price_basket(items):\n    prices = prices_of([item.sku for item in items])\n)"
    R"(    total = 0\n    for item in items:\n        price = prices[item.sku]\n)"
    R"(        total += price * item.count\n    return total\n)";

/// A turn that reads two things, and then asks to edit a file.
QStringList codingTurn()
{
    using namespace test::acp;
    const auto call = [](const QString &members) {
        return QStringList{update("tool_call", "status:'in_progress'," + members), "sleep 0.1",
                           update("tool_call_update", "status:'completed'," + members)};
    };
    return greeting()
         + QStringList{hear,
                       result(2, "sessionId:'s',modes:{currentModeId:'ask',availableModes:[{id:'ask',"
                                 "name:'Ask before edits'},{id:'plan',name:'Plan'}]}"),
                       hear}
         + call("toolCallId:'a',kind:'execute',title:'pytest tests/test_checkout.py --durations=3'")
         + call("toolCallId:'b',kind:'read',title:'Read',locations:[{path:'shop/prices.py'}]")
         + QStringList{
             chunk("Checkout asks the database once for **each item** in the basket. One query can do it."),
             update("usage_update", "used:18400,size:200000"),
             permission(0,
                        "toolCallId:'c',kind:'edit',title:'Edit',content:[{type:'diff',path:'shop/prices.py',"
                        "oldText:'"
                            + pricesBefore + "',newText:'" + pricesAfter + "'}]",
                        "{optionId:'ever',name:'Always allow',kind:'allow_always'},"
                        "{optionId:'yes',name:'Allow',kind:'allow_once'},"
                        "{optionId:'no',name:'Reject',kind:'reject_once'}")};
}

} // namespace

class Screenshots : public QObject
{
    Q_OBJECT

public:
    explicit Screenshots(const QString &folder)
        : m_folder(folder)
    {
    }

private slots:
    void initTestCase()
    {
        m_window.emplace(m_store.path(), nullptr, DemoAgent::Pace::Natural);
        m_window->widget().resize(1280, 800);
        m_window->chooseSetting("Dark");
        m_demo = *m_window->workspace().startDemo();
    }

    void surface()
    {
        ask("form");
        QTRY_VERIFY(m_window->find<QLineEdit>("Owner's email"));
        m_window->find<QLineEdit>("Owner's email")->setFocus();
        m_window->type("oncall@shop.example");
        save();
    }

    void chat()
    {
        ask("Why is checkout slow since this morning?");
        QTRY_VERIFY(m_window->button("Approve") && m_window->button("Approve")->isEnabled());
        save();
    }

    void approvals()
    {
        m_window->press(Qt::Key_2, Qt::ControlModifier);
        QTRY_VERIFY(m_window->shows("deploy_fix"));
        QTRY_VERIFY(m_window->button("Approve")->isEnabled());
        save();
    }

    void debugger()
    {
        m_window->press(Qt::Key_3, Qt::ControlModifier);
        QTRY_VERIFY(m_window->find("Waterfall") && !m_window->widget().isCatchingUp());
        save();
    }

    void palette()
    {
        m_window->press(Qt::Key_1, Qt::ControlModifier);
        m_window->press(Qt::Key_K, Qt::ControlModifier);
        m_window->type("queries");
        QTRY_VERIFY(m_window->list("Results").contains("Messages"));
        save();
        m_window->press(Qt::Key_Escape);
    }

    void compare()
    {
        ask("form");
        m_window->say("Who changed the price query?");
        m_window->press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        m_window->press(Qt::Key_A, Qt::ControlModifier);
        m_window->say("Who reviewed the price query, and when?");
        m_window->press(Qt::Key_4, Qt::ControlModifier);
        QTRY_VERIFY(m_window->label("verdict").contains("difference"));
        save();
    }

    void tap()
    {
        m_window->press(Qt::Key_1, Qt::ControlModifier);
        m_window->click("Connect an agent");
        m_window->click("Watch it through a tap");
        m_window->enter(m_demo.url.toString());
        m_window->click("Copy the address");
        Wire app{QUrl(QApplication::clipboard()->text())};
        app.send(postOf(
            "/",
            R"({"threadId":"t","runId":"r","messages":[{"id":"m","role":"user","content":"Is checkout slow?"}]})"));
        QTRY_VERIFY_WITH_TIMEOUT(m_window->transcript().contains("deploy_fix"), 60'000);
        save();
    }

    void codingAgent()
    {
        const acp::ShellAgent agent(codingTurn());
        Connection connection = agent.connection();
        connection.name = "Scripted coder";
        QVERIFY(QDir(agent.folder.path()).mkdir("shop"));
        connection.command = Command{{"sh", "../agent.sh"}, agent.folder.filePath("shop")};
        QStringList titles{"File a follow-up", "Who changed the price query?"};
        ThreadIndex &threads = m_window->workspace().threadIndex();
        for (const ThreadRecord &record : threads.records().values()) {
            if (record.title == "form")
                threads.rename(record.key, titles.takeFirst());
        }
        m_window->connectTo(connection);
        QTRY_VERIFY(m_window->find("Mode"));
        m_window->enter("Make checkout faster for large baskets");
        QTRY_VERIFY(m_window->button("Always allow") && m_window->button("Approve")->isEnabled());
        save("coding-agent");
    }

private:
    void ask(const QString &message)
    {
        m_window->workspace().newThread(m_demo);
        m_window->say(message);
    }

    /// Once two pictures in a row are the same.
    void save(const QString &name = QTest::currentTestFunction())
    {
        QImage picture;
        QVERIFY(QTest::qWaitFor([&] {
            const QImage before = std::exchange(picture, m_window->widget().grab().toImage());
            return before == picture;
        }));
        QVERIFY(picture.save(m_folder.filePath(name + ".png")));
    }

    QDir m_folder;
    QTemporaryDir m_store;
    std::optional<Window> m_window;
    Connection m_demo;
};

int main(int argc, char **argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    if (argc != 2)
        qFatal("Usage: screenshots FOLDER");
    Screenshots screenshots(argv[1]);
    return QTest::qExec(&screenshots);
}

#include "main.moc"
