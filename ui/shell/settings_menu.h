#pragma once

#include <QMenu>

namespace sightglass {

class Preferences;

/// The preferences as menu items. Its keys work wherever its actions have been added.
class SettingsMenu : public QMenu
{
    Q_OBJECT

public:
    SettingsMenu(Preferences &preferences, const QList<QAction *> &paneToggles,
                 const QList<QAction *> &retentionChoices, QWidget *parent);

private:
    void addThemes();
    void addZoom();
    void addSendKeys();

    Preferences &m_preferences;
};

} // namespace sightglass
