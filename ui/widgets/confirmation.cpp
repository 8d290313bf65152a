#include "ui/widgets/confirmation.h"

#include "ui/widgets/buttons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QCheckBox>
#include <QDialog>

namespace sightglass {

void confirmDestruction(QWidget *parent, const Destruction &destruction, std::function<void(bool)> destroy)
{
    constexpr int width = 440;
    auto *dialog = new QDialog(parent->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(destruction.verb);
    QAction *decline =
        makeAction(dialog, destruction.refusal.isEmpty() ? QDialog::tr("Cancel") : destruction.refusal);
    QAction *evade = makeAction(dialog, destruction.alternative);
    QAction *agree = makeAction(dialog, destruction.verb);
    QToolButton *declineButton = textButton(decline, ButtonKind::Outlined);
    QToolButton *evadeButton = textButton(evade, ButtonKind::Outlined);
    auto *option = new QCheckBox(destruction.option);
    dialog->setLayout(column(
        {8, {24, 20, 24, 20}},
        {new Label(Type::PaneTitle, Color::Text, destruction.question, Label::Overflow::Wrap),
         new Label(Type::Interface, Color::Muted, destruction.consequence, Label::Overflow::Wrap), option,
         row({8, {0, 12, 0, 0}},
             {Stretch{}, declineButton, evadeButton, textButton(agree, ButtonKind::Danger)})}));
    option->setHidden(destruction.option.isEmpty());
    evadeButton->setHidden(destruction.alternative.isEmpty());
    dialog->setFixedSize(theme().px(width), dialog->heightForWidth(theme().px(width)));

    QObject::connect(decline, &QAction::triggered, dialog, &QDialog::reject);
    QObject::connect(evade, &QAction::triggered, parent, [dialog, choose = destruction.chooseAlternative] {
        dialog->reject();
        choose();
    });
    QObject::connect(agree, &QAction::triggered, dialog, &QDialog::accept);
    QObject::connect(dialog, &QDialog::accepted, parent,
                     [option, destroy = std::move(destroy)] { destroy(option->isChecked()); });
    dialog->open();
    declineButton->setFocus();
}

void confirmDestruction(QWidget *parent, const QString &question, const QString &consequence,
                        const QString &verb, std::function<void()> destroy)
{
    confirmDestruction(parent, {question, consequence, verb},
                       [destroy = std::move(destroy)](bool) { destroy(); });
}

} // namespace sightglass
