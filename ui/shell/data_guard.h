#pragma once

#include <QObject>

class QWidget;

namespace sightglass {

class Workspace;

/// Asks before the window lets go of something that has no other home: turns that the store could not take,
/// and secrets that no keychain would.
class DataGuard : public QObject
{
    Q_OBJECT

public:
    DataGuard(Workspace &workspace, QWidget *window);

    /// If not, the user is being asked, and the window is closed once they agree.
    bool allowsClosing();

private:
    void askAboutUnsavedThreads(qsizetype count, const QString &cause);
    void saveElsewhere();
    void closeAnyway();
    void askAboutSecretsInClear(const QStringList &connectionNames);

    Workspace &m_workspace;
    QWidget *m_window;
    bool m_hasAgreedToClose = false;
};

} // namespace sightglass
