#include "ui/chat/setting_pickers.h"

#include "core/threads/thread_session.h"
#include "ui/chat/session_wording.h"
#include "ui/requests/text_labels.h"
#include "ui/theme/wording.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/layout.h"

#include <QMenu>

namespace sightglass {
namespace {

/// Any more share one button.
constexpr size_t mostPickers = 3;

QString withoutMnemonics(QString text)
{
    return text.replace('&', "&&");
}

/// A button that opens `menu`, and owns it.
QToolButton *menuButton(QMenu *menu, const QString &name)
{
    QAction *open = makeAction(menu, name);
    QToolButton *button = textButton(open, ButtonKind::Quiet);
    menu->setParent(button, menu->windowFlags());
    menu->setToolTipsVisible(true);
    button->setAccessibleName(name);
    setOpensChoices(button);
    QObject::connect(open, &QAction::triggered, menu, [menu, button] {
        menu->popup(button->mapToGlobal(QPoint(0, -menu->sizeHint().height())));
    });
    return button;
}

} // namespace

SettingPickers::SettingPickers(ThreadSession &thread)
    : m_thread(thread)
    , m_pickers(new QWidget)
{
    setLayout(row({}, {m_pickers, Stretch{}}));
    connect(&thread, &ThreadSession::statusChanged, this, &SettingPickers::refresh);
}

void SettingPickers::refresh()
{
    if (m_settings == m_thread.summary().session.settings)
        return;
    m_settings = m_thread.summary().session.settings;
    std::vector<extension::Setting> settings = extension::listFrom<extension::Setting>(m_settings);
    std::erase_if(settings, [](const extension::Setting &setting) { return setting.choices.size() == 0; });
    QBoxLayout *line = row({2}, {});
    const size_t apart = settings.size() > mostPickers ? mostPickers - 1 : settings.size();
    for (const extension::Setting &setting : std::span(settings).first(apart))
        line->addWidget(pickerFor(setting));
    if (apart < settings.size()) {
        auto *menu = new QMenu;
        for (const extension::Setting &setting : std::span(settings).subspan(apart)) {
            const QString title = lineOf(setting.label) + ": " + lineOf(currentChoiceOf(setting).label);
            addChoices(*menu->addMenu(withoutMnemonics(title)), setting);
        }
        QToolButton *more = menuButton(menu, tr("Options"));
        more->defaultAction()->setIcon(themedIcon(Icon::Sliders));
        line->addWidget(more);
    }

    // One of its menus may be what has brought this about.
    QWidget *earlier = std::exchange(m_pickers, widgetOf(line));
    if (earlier->isAncestorOf(window()->focusWidget()))
        parentWidget()->setFocus();
    delete layout()->replaceWidget(earlier, m_pickers);
    earlier->hide();
    earlier->deleteLater();
}

QWidget *SettingPickers::pickerFor(const extension::Setting &setting)
{
    constexpr int widestLabel = 150;
    constexpr int narrowestButton = 48;
    auto *menu = new QMenu;
    addChoices(*menu, setting);
    QToolButton *button = menuButton(menu, lineOf(setting.label));
    const extension::SettingChoice current = currentChoiceOf(setting);
    const QString label = lineOf(current.label);
    QAction *open = button->defaultAction();
    open->setIconText(withoutMnemonics(QFontMetrics(theme().font(Type::Interface))
                                           .elidedText(label, Qt::ElideMiddle, theme().px(widestLabel))));
    if (current.skipsApprovals)
        open->setIcon(themedIcon(Icon::TriangleAlert, Color::Danger));
    open->setToolTip(plainToolTip(lineOf(setting.label) + ": " + label));
    button->setMinimumWidth(theme().px(narrowestButton));
    return button;
}

void SettingPickers::addChoices(QMenu &menu, const extension::Setting &setting)
{
    for (const extension::SettingChoice &choice :
         extension::listFrom<extension::SettingChoice>(setting.choices)) {
        const QString label = withoutMnemonics(lineOf(choice.label));
        QAction *action = menu.addAction(choice.skipsApprovals ? skipsApprovalsText(label) : label);
        const bool isCurrent = choice.id == setting.current;
        action->setCheckable(true);
        action->setChecked(isCurrent);
        if (!choice.description.empty())
            action->setToolTip(plainToolTip(lineOf(choice.description)));
        connect(action, &QAction::triggered, this, [=, this, id = setting.id] {
            // The tick moves once the agent has said so.
            action->setChecked(isCurrent);
            if (const Result<> sent = m_thread.choose(id, choice.id); !sent)
                emit refused(QString::fromStdString(sent.error().message));
        });
    }
}

} // namespace sightglass
