#include "ui/shell/settings_menu.h"

#include "ui/shell/preferences.h"
#include "ui/widgets/key_names.h"

#include <QActionGroup>

namespace sightglass {

SettingsMenu::SettingsMenu(Preferences &preferences, const QList<QAction *> &paneToggles,
                           const QList<QAction *> &retentionChoices, QWidget *parent)
    : QMenu(parent)
    , m_preferences(preferences)
{
    setTitle(tr("&Settings"));
    addThemes();
    addZoom();
    addSection(tr("Chat"));
    QAction *fold = addAction(tr("Fold intermediate text"));
    fold->setCheckable(true);
    fold->setChecked(preferences.foldsIntermediateText());
    connect(fold, &QAction::triggered, &preferences, &Preferences::setFoldsIntermediateText);
    addActions(paneToggles);
    addSendKeys();
    addSection(tr("Keep unused threads"));
    addActions(retentionChoices);
}

void SettingsMenu::addThemes()
{
    addSection(tr("Theme"));
    auto *group = new QActionGroup(this);
    for (const auto &[text, choice] :
         {std::pair(tr("System"), ThemeChoice::System), std::pair(tr("Light"), ThemeChoice::Light),
          std::pair(tr("Dark"), ThemeChoice::Dark)}) {
        QAction *action = group->addAction(addAction(text));
        action->setStatusTip(tr("Theme: %1").arg(text));
        action->setCheckable(true);
        action->setChecked(choice == m_preferences.themeChoice());
        connect(action, &QAction::triggered, this, [this, choice] { m_preferences.setThemeChoice(choice); });
    }
}

void SettingsMenu::addSendKeys()
{
    addSection(tr("Send with"));
    auto *group = new QActionGroup(this);
    for (const auto &[text, key] :
         {std::pair(keyName(Qt::Key_Return), SendKey::Enter),
          std::pair(keyName(QKeyCombination(Qt::CTRL, Qt::Key_Return)), SendKey::CtrlEnter)}) {
        QAction *action = group->addAction(addAction(text));
        action->setStatusTip(tr("Send with %1").arg(text));
        action->setCheckable(true);
        action->setChecked(key == m_preferences.sendKey());
        connect(action, &QAction::triggered, this, [this, key] { m_preferences.setSendKey(key); });
    }
}

void SettingsMenu::addZoom()
{
    static constexpr double step = 0.1;
    QAction *heading = addSection({});
    QAction *in =
        addAction(tr("Zoom in"), this, [this] { m_preferences.setZoom(m_preferences.zoom() + step); });
    QAction *out =
        addAction(tr("Zoom out"), this, [this] { m_preferences.setZoom(m_preferences.zoom() - step); });
    QAction *reset = addAction(tr("Actual size"), this, [this] { m_preferences.setZoom(1); });
    // Plus needs Shift on many keyboards, where it shares a key with the equals sign.
    in->setShortcuts({tr("Ctrl++"), tr("Ctrl+=")});
    out->setShortcut(tr("Ctrl+-"));
    reset->setShortcut(tr("Ctrl+0"));
    followTheme(this, [heading, in, out, reset] {
        const double zoom = theme().zoom();
        heading->setText(tr("Zoom %1%").arg(qRound(zoom * 100)));
        in->setEnabled(zoom < Theme::maximumZoom);
        out->setEnabled(zoom > Theme::minimumZoom);
        reset->setEnabled(zoom != 1);
    });
}

} // namespace sightglass
