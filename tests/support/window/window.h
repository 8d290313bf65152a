#pragma once

#include "core/workspace/workspace.h"
#include "ui/shell/main_window.h"
#include "ui/shell/preferences.h"

class QAbstractButton;

namespace sightglass::test {

/// The real window, worked as a person would: by what is visible, with keys and clicks.
class Window
{
public:
    explicit Window(const QString &dataDirectory = {}, std::unique_ptr<Keychain> keychain = {},
                    DemoAgent::Pace demoPace = DemoAgent::Pace::Instant);

    Workspace &workspace() { return m_workspace; }
    MainWindow &widget() { return m_window; }

    /// The first visible widget of that type and, if given, that accessible name.
    template <typename Widget = QWidget>
    Widget *find(const QString &name = {}) const
    {
        for (Widget *widget : m_window.findChildren<Widget *>()) {
            if (widget->isVisible() && (name.isEmpty() || widget->accessibleName() == name))
                return widget;
        }
        return nullptr;
    }
    QAbstractButton *button(const QString &text) const;
    /// Whether any visible label has `text` in it.
    bool shows(const QString &text) const;
    /// The text of the visible label with that object name, or nothing.
    QString label(const QString &objectName) const;
    /// The text of every row of the visible transcript, one to a line. A tool call has its name first.
    QString transcript() const;
    QString draft() const;
    /// The painted buttons of the transcript that can be pressed, from the top.
    QStringList transcriptButtons() const;
    /// Each attempt switcher on screen, as "2 / 3".
    QStringList attemptCounters() const;
    /// The visible list of that name, each row as "title: detail".
    QStringList list(const QString &name) const;

    /// Starts a thread without going through the form.
    void connectTo(const Connection &connection);
    /// Waits for the button to be there and enabled, and fails the test if it never is.
    void click(const QString &buttonText);
    /// Clicks the first of transcriptButtons() with that text.
    void clickInTranscript(const QString &buttonText);
    /// Keys go to whatever has the focus.
    void type(const QString &text);
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// Also waits for the server, if that was a URL.
    void enter(const QString &text);
    /// Enters a message, and waits for its run to end.
    void say(const QString &message);
    /// Clicks that item of the menu or dialog that is open.
    void choose(const QString &text);
    void chooseSetting(const QString &text);
    /// Gives `path` to the file dialog that is open.
    void chooseFile(const QString &path);
    static void drop(QWidget *target, const QString &path);
    /// Waits until the current thread is neither running nor loading.
    void waitUntilIdle();

private:
    Workspace m_workspace;
    Preferences m_preferences;
    MainWindow m_window;
};

} // namespace sightglass::test
