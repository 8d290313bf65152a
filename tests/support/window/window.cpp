#include "tests/support/window/window.h"

#include "ui/chat/chat_page.h"
#include "ui/chat/chat_view.h"
#include "ui/models/transcript_model.h"
#include "ui/theme/style.h"
#include "ui/transcript/scene.h"
#include "ui/transcript/transcript_view.h"
#include "ui/transcript/turn_bar.h"
#include "ui/widgets/entry_list.h"

#include <QAbstractButton>
#include <QApplication>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QTest>

namespace sightglass::test {
namespace {

constexpr int patience = 30'000;

void activate(QWidget &window)
{
    window.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&window));
}

/// The transcript paints its buttons, and so has no widget for them.
struct PaintedButton {
    QString text;
    QPoint point;
};

std::optional<QPoint> pointThatDoes(const Placement &row, Hotspot::Action action)
{
    for (QPoint point(row.rect.width() - 1, 12); point.x() >= 0; point.rx() -= 4) {
        if (row.item->hotspotAt(point).action == action)
            return row.rect.topLeft() + point;
    }
    return {};
}

QList<PaintedButton> buttonsIn(const TranscriptView *view)
{
    if (!view)
        return {};
    Scene &scene = *view->findChild<Scene *>();
    QList<PaintedButton> buttons;
    for (const Placement &row : scene.placements()) {
        for (const RowHeader::Button &button : row.item->header().buttons) {
            if (const std::optional<QPoint> point = pointThatDoes(row, button.action))
                buttons.append({button.text, *point});
        }
    }
    for (const TurnBar &bar : turnBarsOf(scene)) {
        for (const TurnBar::Button &button : bar.buttons) {
            if (button.command.enabled)
                buttons.append({button.command.text, button.rect.center()});
        }
    }
    std::ranges::stable_sort(buttons, {}, [](const PaintedButton &button) { return button.point.y(); });
    return buttons;
}

} // namespace

Window::Window(const QString &dataDirectory, std::unique_ptr<Keychain> keychain, DemoAgent::Pace demoPace)
    : m_workspace(dataDirectory, std::move(keychain), demoPace)
    , m_preferences(dataDirectory)
    , m_window(m_workspace, m_preferences)
{
    if (!dynamic_cast<Style *>(QApplication::style()))
        QApplication::setStyle(new Style);
    m_window.resize(MainWindow::usualSize);
    m_window.resume();
    m_window.show();
    activate(m_window);
}

QAbstractButton *Window::button(const QString &text) const
{
    QList<QAbstractButton *> buttons = m_window.findChildren<QAbstractButton *>();
    buttons.removeIf([&](const QAbstractButton *each) { return !each->isVisible() || each->text() != text; });
    // "Approve" is both a choice on a request and the button that sends it.
    const auto acting = std::ranges::find(buttons, false, &QAbstractButton::isCheckable);
    return acting == buttons.end() ? buttons.value(0) : *acting;
}

bool Window::shows(const QString &text) const
{
    return std::ranges::any_of(m_window.findChildren<QLabel *>(), [&text](const QLabel *label) {
        return label->isVisible() && label->text().contains(text);
    });
}

QString Window::label(const QString &objectName) const
{
    for (const QLabel *label : m_window.findChildren<QLabel *>(objectName)) {
        if (label->isVisible())
            return label->text();
    }
    return {};
}

QString Window::transcript() const
{
    QStringList lines;
    if (find<TranscriptView>()) {
        const auto *model = find<ChatPage>()->findChild<TranscriptModel *>();
        for (int row = 0; row < model->rowCount(); ++row) {
            const auto *tool = model->rowAt(row).as<ToolRow>();
            lines << (tool ? tool->name.c_str() : "") + model->index(row).data().toString();
        }
    }
    return lines.join('\n');
}

QString Window::draft() const
{
    const auto *field = find<QPlainTextEdit>("Message");
    return field ? field->toPlainText() : QString();
}

QStringList Window::list(const QString &name) const
{
    QStringList rows;
    const auto *view = find<EntryList>(name);
    for (int row = 0; view && row < view->model()->rowCount(); ++row) {
        const auto entry = view->model()->index(row, 0).data(ListEntry::role).value<ListEntry>();
        rows << (entry.detail.isEmpty() ? entry.title : entry.title + ": " + entry.detail);
    }
    return rows;
}

void Window::connectTo(const Connection &connection)
{
    m_workspace.newThread(m_workspace.connections().save(connection));
}

void Window::click(const QString &buttonText)
{
    QTRY_VERIFY2_WITH_TIMEOUT(button(buttonText) && button(buttonText)->isEnabled(), qPrintable(buttonText),
                              patience);
    QTest::mouseClick(button(buttonText), Qt::LeftButton);
}

void Window::type(const QString &text)
{
    QVERIFY(m_window.focusWidget());
    for (const QChar character : text)
        QTest::keyClicks(m_window.focusWidget(), character);
}

void Window::press(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    QTest::keyClick(m_window.windowHandle(), key, modifiers);
}

void Window::enter(const QString &text)
{
    type(text);
    press(Qt::Key_Return);
    QTRY_VERIFY_WITH_TIMEOUT(!shows("Asking "), patience);
}

void Window::say(const QString &message)
{
    enter(message);
    waitUntilIdle();
}

void Window::choose(const QString &text)
{
    if (auto *menu = find<QMenu>()) {
        const QList<QAction *> actions = menu->actions();
        const auto chosen = std::ranges::find(actions, text, &QAction::text);
        QVERIFY2(chosen != actions.end() && (*chosen)->isVisible(), qPrintable(text));
        // By key, since Qt 6.8 can take a click with no movement before it for one that closes the menu.
        menu->setActiveAction(*chosen);
        QTest::keyClick(menu, Qt::Key_Return);
    } else {
        click(text);
    }
    if (!find<QDialog>())
        activate(m_window);
}

void Window::chooseSetting(const QString &text)
{
    click("Settings");
    choose(text);
}

void Window::chooseFile(const QString &path)
{
    auto *dialog = find<QFileDialog>();
    QVERIFY(dialog);
    auto *name = dialog->findChild<QLineEdit *>("fileNameEdit");
    name->setText(path);
    QTest::keyClick(name, Qt::Key_Return);
    activate(m_window);
}

void Window::drop(QWidget *target, const QString &path)
{
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(path)});
    // Newer versions want a QPointF, which Qt 6.4 does not take.
    QT_WARNING_PUSH
    QT_WARNING_DISABLE_DEPRECATED
    QDragEnterEvent arrival(QPoint(5, 5), Qt::CopyAction, &data, Qt::LeftButton, {});
    QT_WARNING_POP
    QApplication::sendEvent(target, &arrival);
    QVERIFY(arrival.isAccepted());
    QDropEvent release(QPointF(5, 5), Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(target, &release);
}

void Window::waitUntilIdle()
{
    const ThreadSession *thread = m_window.chat().currentThread();
    QVERIFY(thread);
    QTRY_VERIFY_WITH_TIMEOUT(!thread->isBusy(), patience);
}

QStringList Window::transcriptButtons() const
{
    QStringList texts;
    for (const PaintedButton &button : buttonsIn(find<TranscriptView>()))
        texts << button.text;
    return texts;
}

QStringList Window::attemptCounters() const
{
    QStringList counters;
    for (const TurnBar &bar : turnBarsOf(*find<TranscriptView>()->findChild<Scene *>()))
        counters << bar.counter;
    counters.removeAll(QString());
    return counters;
}

void Window::clickInTranscript(const QString &buttonText)
{
    QTRY_VERIFY2(transcriptButtons().contains(buttonText), qPrintable(buttonText));
    const auto *view = find<TranscriptView>();
    const QList<PaintedButton> buttons = buttonsIn(view);
    const QPoint point = std::ranges::find(buttons, buttonText, &PaintedButton::text)->point;
    // Through the window, so that the click also moves the focus.
    QTest::mouseClick(m_window.windowHandle(), Qt::LeftButton, {}, view->viewport()->mapTo(&m_window, point));
}

} // namespace sightglass::test
