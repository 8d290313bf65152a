#pragma once

#include "core/json/json.h"
#include "ui/theme/button_kind.h"

#include <QDialog>

#include <functional>

class QPlainTextEdit;

namespace sightglass {

class Label;
class ThreadSession;

/// The agent's state as text, and commands that start a run with it as the user has edited it.
class StateDialog : public QDialog
{
    Q_OBJECT

protected:
    /// Starts a run. It gets the state as it was shown, and as it is now.
    using Starter = std::function<Result<>(const Json &before, const Json &after)>;

    /// `choice` stands above the state, and may be null.
    StateDialog(ThreadSession &thread, const QString &title, const QString &explanation, QLayout *choice,
                QWidget *parent);

    ThreadSession &debugged() const { return m_thread; }
    void addCommand(QAction *action, ButtonKind kind, const Starter &starter);
    void present(const Json &state);
    /// From the server, which alone has it whole. With no checkpoint, it is the thread's last.
    void load(const std::string &checkpoint);
    /// Gives the command that was given last once more, when the thread is no longer busy.
    void tryAgainAtRest() { m_triesAgain = true; }

private:
    void start();
    void followThread();
    void setWaiting(bool isWaiting);

    ThreadSession &m_thread;
    QPlainTextEdit *m_text;
    Label *m_refusal;
    QLayout *m_buttons;
    QList<QAction *> m_commands;
    Json m_shown;
    Starter m_start;
    int m_showings = 0; ///< Tells a reply that is no longer wanted.
    bool m_isFromServer = false;
    bool m_triesAgain = false;
    std::optional<size_t> m_runBefore; ///< While it waits for its run to start.
};

} // namespace sightglass
