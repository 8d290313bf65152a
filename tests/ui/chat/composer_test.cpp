#include "tests/support/server/scripted_server.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"
#include "ui/chat/attachment_bar.h"
#include "ui/chat/composer.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QMimeData>
#include <QTemporaryFile>

using namespace sightglass;
using namespace sightglass::test;

class ComposerTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<ScriptedServer> m_server;
    std::unique_ptr<Window> m_window;

    /// Presses Enter and returns the content that the agent got.
    Json sent()
    {
        m_window->press(Qt::Key_Return);
        m_window->waitUntilIdle();
        return m_server->input(0)["messages"].at(0)["content"];
    }

private slots:
    void init()
    {
        m_server = std::make_unique<ScriptedServer>(std::deque{runSaying("Thanks")});
        m_window = std::make_unique<Window>();
        m_window->enter(m_server->url().toString());
    }

    void cleanup() { m_window.reset(); }

    void shiftEnterAddsALineAndTheFieldGrows()
    {
        const QWidget *field = m_window->find("Message");
        const int oneLine = field->height();
        m_window->type("one");
        m_window->press(Qt::Key_Return, Qt::ShiftModifier);
        m_window->type("two");
        QTRY_VERIFY(field->height() > oneLine);
        QCOMPARE(sent().string(), "one\ntwo");
        QCOMPARE(field->height(), oneLine);
    }

    void blankTextIsNotSent()
    {
        m_window->enter("  ");
        QVERIFY(!m_window->button("Send")->isEnabled());
        QVERIFY(!m_window->workspace().threads().first()->isBusy());
    }

    void enterDoesNotSendWhileAnInputMethodComposes()
    {
        m_window->type("I say ");
        QInputMethodEvent composing("ni", {});
        QApplication::sendEvent(m_window->find("Message"), &composing);
        m_window->press(Qt::Key_Return);
        QInputMethodEvent committed;
        committed.setCommitString("你");
        QApplication::sendEvent(m_window->find("Message"), &committed);
        QCOMPARE(sent().string(), "I say 你");
    }

    void pastedTextArrivesPlainAndUnchanged()
    {
        auto *data = new QMimeData;
        data->setHtml("<b>bold</b>");
        data->setText("10\u00a0kg");
        QApplication::clipboard()->setMimeData(data);
        m_window->press(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(sent().string(), "10\u00a0kg");
    }

    void attachmentsArriveUnlessRemoved()
    {
        QTemporaryFile file;
        QVERIFY(file.open() && file.write("notes") == 5 && file.flush());
        Window::drop(m_window->find<Composer>(), file.fileName());
        QImage picture(4, 4, QImage::Format_RGB32);
        picture.fill(Qt::red);
        QApplication::clipboard()->setImage(picture);
        m_window->press(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(m_window->find<AttachmentBar>()->attachments().size(), 2);

        m_window->click("Remove attachment");
        m_window->type("Look");
        const Json parts = sent();
        QCOMPARE(parts.size(), 2);
        QCOMPARE(parts.at(1)["type"].string(), "image");
        QVERIFY(!m_window->find<AttachmentBar>());
    }

    void aTextFileIsSentInTheMessage()
    {
        QTemporaryFile file;
        QVERIFY(file.open() && file.write("notes") == 5 && file.flush());
        Window::drop(m_window->find<Composer>(), file.fileName());
        m_window->type("Look");
        QCOMPARE(QString::fromStdString(sent().string()),
                 "Look\n\nAttached file: " + QFileInfo(file).fileName() + "\n```\nnotes\n```");
    }

    void aFileThatCannotBeReadIsExplained()
    {
        m_window->type("Still here");
        Window::drop(m_window->find<Composer>(), dataPath("missing.png"));
        QVERIFY(m_window->shows("missing.png"));
        QVERIFY(!m_window->find<AttachmentBar>());
        QCOMPARE(m_window->draft(), "Still here");
    }
};

SIGHTGLASS_TEST(ComposerTest)
#include "composer_test.moc"
