#pragma once

#include "core/store/thread_record.h"

#include <QObject>

class QAction;
class QActionGroup;
class QWidget;

namespace sightglass {

class Preferences;
class Workspace;

/// Deletes the threads that have gone unused for longer than the user wants to keep them: at the start,
/// and hourly. A choice that would delete some at once is confirmed first.
class Retention : public QObject
{
    Q_OBJECT

public:
    Retention(Workspace &workspace, Preferences &preferences, QWidget *window);

    QList<QAction *> choices() const;

private:
    QList<ThreadKey> expiredAfter(int days) const;
    void choose(int days);
    void markChoice();
    void enforce();

    Workspace &m_workspace;
    Preferences &m_preferences;
    QWidget *m_window;
    QActionGroup *m_choices;
};

} // namespace sightglass
