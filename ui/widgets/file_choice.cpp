#include "ui/widgets/file_choice.h"

#include <QFileDialog>
#include <QMimeData>

namespace sightglass {
namespace {

QFileDialog *makeDialog(QWidget *parent, const QString &title, std::function<void(const QString &)> use)
{
    auto *dialog = new QFileDialog(parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::filesSelected, parent,
                     [use = std::move(use)](const QStringList &paths) {
                         for (const QString &path : paths)
                             use(path);
                     });
    return dialog;
}

} // namespace

void chooseFilesToOpen(QWidget *parent, const QString &title, std::function<void(const QString &)> use)
{
    QFileDialog *dialog = makeDialog(parent, title, std::move(use));
    dialog->setFileMode(QFileDialog::ExistingFiles);
    dialog->open();
}

void chooseFileToSave(QWidget *parent, const QString &title, const QString &suggestedName,
                      std::function<void(const QString &)> use)
{
    QFileDialog *dialog = makeDialog(parent, title, std::move(use));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->selectFile(suggestedName);
    dialog->open();
}

void chooseFolder(QWidget *parent, const QString &title, std::function<void(const QString &)> use)
{
    QFileDialog *dialog = makeDialog(parent, title, std::move(use));
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    dialog->open();
}

QStringList localFiles(const QMimeData *data)
{
    QStringList paths;
    for (const QUrl &url : data->urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    return paths;
}

} // namespace sightglass
