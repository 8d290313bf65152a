#include "ui/compare/test_dialog.h"

#include "core/clients/secrets.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QClipboard>
#include <QDialog>
#include <QGuiApplication>
#include <QPlainTextEdit>

namespace sightglass {

QString testCommandFor(const QString &path, const Connection *connection, const QString &run)
{
    QStringList words{"sightglass-cli", "test", path};
    if (!run.isEmpty())
        words << "--run" << run;
    if (!connection || connection->tapPort)
        return commandLineOf(words << "--against" << "URL");
    const Connection shown = withoutSecrets(*connection);
    if (shown.command) {
        words << "--command" << commandLineOf(shown.command->words) << "--cwd" << shown.command->folder;
        for (const Variable &variable : shown.command->environment)
            words << "--env" << variable.name + '=' + variable.value;
    } else {
        words << "--against" << shown.url.toString() << "--protocol" << shown.protocol;
    }
    for (const Header &header : shown.headers)
        words << "--header" << header.name + ": " + header.value;
    return commandLineOf(words);
}

void showTestDialog(QWidget *parent, const QString &title, const QString &text, const QString &command)
{
    constexpr int width = 560;
    constexpr int commandHeight = 84;
    auto *dialog = new QDialog(parent->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    QAction *copy = makeAction(dialog, QDialog::tr("Copy command"), {}, Icon::Copy);
    QAction *close = makeAction(dialog, QDialog::tr("Close"));
    QToolButton *copyButton = textButton(copy, ButtonKind::Primary);
    QToolButton *closeButton = textButton(close, ButtonKind::Outlined);
    auto *line = new QPlainTextEdit(command);
    line->setAccessibleName(QDialog::tr("Command"));
    line->setReadOnly(true);
    line->setFont(theme().font(Type::Code));
    line->setFixedHeight(theme().px(commandHeight));
    dialog->setLayout(
        column({8, {24, 20, 24, 20}}, {new Label(Type::PaneTitle, Color::Text, title, Label::Overflow::Wrap),
                                       new Label(Type::Interface, Color::Muted, text, Label::Overflow::Wrap),
                                       line, row({8, {0, 12, 0, 0}}, {Stretch{}, closeButton, copyButton})}));
    line->setHidden(command.isEmpty());
    copyButton->setHidden(command.isEmpty());
    dialog->setFixedSize(theme().px(width), dialog->heightForWidth(theme().px(width)));

    QObject::connect(close, &QAction::triggered, dialog, &QDialog::reject);
    QObject::connect(copy, &QAction::triggered, dialog, [dialog, command] {
        QGuiApplication::clipboard()->setText(command);
        dialog->accept();
    });
    dialog->open();
    (command.isEmpty() ? closeButton : copyButton)->setFocus();
}

} // namespace sightglass
