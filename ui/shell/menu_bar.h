#pragma once

#include <QMenuBar>

class QStackedWidget;

namespace sightglass {

class Preferences;

/// The palette's commands as menus. Those of the window have fixed places, and those of the view on screen
/// are collected each time that their menu opens.
class MenuBar : public QMenuBar
{
    Q_OBJECT

public:
    struct Contents {
        QList<QAction *> starting;
        QAction *open = nullptr;
        QAction *quit = nullptr;
        QList<QAction *> views;
        QAction *search = nullptr;
        QMenu *settings = nullptr;
        QList<QAction *> help;
    };

    MenuBar(const Contents &contents, const QStackedWidget &views, Preferences &preferences);

signals:
    void fileChosen(const QString &path);

private:
    void listRecentFiles(QMenu &menu);
    void listCommands(QMenu &menu, const QList<QAction *> &listedElsewhere);

    const QStackedWidget &m_views;
    Preferences &m_preferences;
};

} // namespace sightglass
