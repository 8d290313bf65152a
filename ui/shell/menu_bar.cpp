#include "ui/shell/menu_bar.h"

#include "ui/search/palette_choices.h"
#include "ui/shell/preferences.h"
#include "ui/widgets/key_names.h"

#include <QDir>
#include <QStackedWidget>

namespace sightglass {
namespace {

/// A menu would read an ampersand as a mnemonic, and what follows a tab as a key.
QString menuText(QString text)
{
    return text.replace('&', "&&").replace('\t', ' ').replace('\n', ' ');
}

/// The commands that `view` has now. Those of one part of it stand together, in the order they were made.
QList<QList<QAction *>> commandGroupsOf(const QWidget &view, const QList<QAction *> &leftOut)
{
    const QList<QPointer<QAction>> commands = commandsOf(view);
    QList<QList<QAction *>> groups;
    for (QAction *action : view.findChildren<QAction *>()) {
        if (!commands.contains(QPointer(action)) || leftOut.contains(action))
            continue;
        const auto group = std::ranges::find(
            groups, action->parent(), [](const QList<QAction *> &each) { return each.first()->parent(); });
        if (group == groups.end())
            groups.append(QList<QAction *>{action});
        else
            group->append(action);
    }
    return groups;
}

} // namespace

MenuBar::MenuBar(const Contents &contents, const QStackedWidget &views, Preferences &preferences)
    : m_views(views)
    , m_preferences(preferences)
{
    QMenu *file = addMenu(tr("&File"));
    file->addActions(contents.starting);
    file->addSeparator();
    file->addAction(contents.open);
    QMenu *recent = file->addMenu(tr("Open recent"));
    file->addSeparator();
    file->addAction(contents.quit);
    connect(file, &QMenu::aboutToShow, this, [this, recent] { listRecentFiles(*recent); });

    QMenu *view = addMenu(tr("&View"));
    view->addActions(contents.views);
    view->addSeparator();
    view->addAction(contents.search);

    QMenu *commands = addMenu(tr("&Commands"));
    const QList<QAction *> listed = file->actions() + contents.settings->actions();
    connect(commands, &QMenu::aboutToShow, this,
            [this, commands, listed] { listCommands(*commands, listed); });

    addMenu(contents.settings);
    addMenu(tr("&Help"))->addActions(contents.help);
}

void MenuBar::listRecentFiles(QMenu &menu)
{
    constexpr int widestName = 560;
    menu.clear();
    const QStringList paths = m_preferences.recentFiles();
    menu.setEnabled(!paths.isEmpty());
    for (const QString &path : paths) {
        const QString name =
            fontMetrics().elidedText(QDir::toNativeSeparators(path), Qt::ElideLeft, theme().px(widestName));
        menu.addAction(menuText(name), this, [this, path] { emit fileChosen(path); });
    }
    menu.addSeparator();
    menu.addAction(tr("Clear this list"), &m_preferences, &Preferences::clearRecentFiles);
}

// Each item stands in for its command, whose key would otherwise work from here while its page is hidden.
void MenuBar::listCommands(QMenu &menu, const QList<QAction *> &listedElsewhere)
{
    constexpr qsizetype fewestTogether = 3;
    menu.clear();
    qsizetype sinceSeparator = 0;
    for (const QList<QAction *> &group : commandGroupsOf(*m_views.currentWidget(), listedElsewhere)) {
        if (sinceSeparator >= fewestTogether) {
            menu.addSeparator();
            sinceSeparator = 0;
        }
        for (QAction *command : group) {
            const QString keys = keyName(command->shortcut());
            QAction *item =
                menu.addAction(menuText(commandName(*command)) + (keys.isEmpty() ? keys : '\t' + keys));
            item->setCheckable(command->isCheckable());
            item->setChecked(command->isChecked());
            connect(item, &QAction::triggered, command, &QAction::trigger);
        }
        sinceSeparator += group.size();
    }
    if (menu.isEmpty())
        menu.addAction(tr("This view has no commands just now"))->setEnabled(false);
}

} // namespace sightglass
