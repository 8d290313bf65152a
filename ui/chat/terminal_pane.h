#pragma once

#include <QWidget>

class QComboBox;

namespace sightglass {

class Label;
class TerminalView;
class ThreadSession;

/// The terminal of one of a thread's agents. It shows only in a thread whose agents have any, and folds
/// down to its heading.
class TerminalPane : public QWidget
{
    Q_OBJECT

public:
    explicit TerminalPane(const ThreadSession &thread);

    /// Does nothing for a name that has no terminal.
    void showAgent(const QString &name);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void refresh();
    void refreshScreen();
    void setFolded(bool isFolded);

    const ThreadSession &m_thread;
    QAction *m_fold;
    QComboBox *m_agents;
    Label *m_condition;
    TerminalView *m_view;
    QString m_shownAgent;
};

} // namespace sightglass
