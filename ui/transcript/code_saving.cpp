#include "ui/transcript/code_saving.h"

#include "ui/markdown/code_layout.h"
#include "ui/widgets/file_choice.h"

#include <QMessageBox>
#include <QSaveFile>

namespace sightglass {

void saveCode(QWidget *parent, const Block &code)
{
    const QString title = QObject::tr("Save as a file");
    const QByteArray bytes = codeOf(code).toUtf8() + (code.source.isNull() ? "\n" : "");
    chooseFileToSave(parent, title, fileNameOf(code), [parent, title, bytes](const QString &path) {
        QSaveFile file(path);
        if (file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size() && file.commit())
            return;
        auto *complaint = new QMessageBox(QMessageBox::NoIcon, title,
                                          QObject::tr("Cannot write %1: %2.").arg(path, file.errorString()),
                                          QMessageBox::Close, parent);
        complaint->setTextFormat(Qt::PlainText);
        complaint->setAttribute(Qt::WA_DeleteOnClose);
        complaint->open();
    });
}

} // namespace sightglass
