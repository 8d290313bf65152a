#pragma once

#include <QStringList>

#include <functional>

class QMimeData;
class QWidget;

namespace sightglass {

// The dialogs do not block: threads keep streaming behind them, and `use` is called once a choice is made.

void chooseFilesToOpen(QWidget *parent, const QString &title, std::function<void(const QString &)> use);
void chooseFileToSave(QWidget *parent, const QString &title, const QString &suggestedName,
                      std::function<void(const QString &)> use);
void chooseFolder(QWidget *parent, const QString &title, std::function<void(const QString &)> use);

/// The files of this machine among what is dropped or pasted.
QStringList localFiles(const QMimeData *data);

} // namespace sightglass
