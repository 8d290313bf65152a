#include "ui/widgets/confirmation.h"

#include "ui/widgets/buttons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QDialog>

namespace sightglass {

void confirmDestruction(QWidget *parent, const QString &question, const QString &consequence,
                        const QString &verb, std::function<void()> destroy)
{
    constexpr int width = 420;
    auto *dialog = new QDialog(parent->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(verb);
    QAction *decline = makeAction(dialog, QDialog::tr("Cancel"));
    QAction *agree = makeAction(dialog, verb);
    QToolButton *declineButton = textButton(decline, ButtonKind::Outlined);
    dialog->setLayout(
        column({8, {24, 20, 24, 20}},
               {new Label(Type::PaneTitle, Color::Text, question, Label::Overflow::Wrap),
                new Label(Type::Interface, Color::Muted, consequence, Label::Overflow::Wrap),
                row({8, {0, 12, 0, 0}}, {Stretch{}, declineButton, textButton(agree, ButtonKind::Danger)})}));
    dialog->setFixedSize(theme().px(width), dialog->heightForWidth(theme().px(width)));

    QObject::connect(decline, &QAction::triggered, dialog, &QDialog::reject);
    QObject::connect(agree, &QAction::triggered, dialog, &QDialog::accept);
    QObject::connect(dialog, &QDialog::accepted, parent, std::move(destroy));
    dialog->open();
    declineButton->setFocus();
}

} // namespace sightglass
