#pragma once

#include "core/debugger/sharing.h"

#include <QDialog>

class QCheckBox;
class QPlainTextEdit;

namespace sightglass {

class Label;
class ThreadSession;

/// Shows what a recording of the thread would give away, and saves exactly that.
class ExportDialog : public QDialog
{
    Q_OBJECT

public:
    /// `thread` must outlive it.
    ExportDialog(ThreadSession &thread, QWidget *parent);

signals:
    void saved(const QString &path);

private:
    void prepare();
    void present(std::shared_ptr<const SharedCopy> copy);
    void save(const QString &path);

    ThreadSession &m_thread;
    QCheckBox *m_masks;
    Label *m_note;
    Label *m_warning;
    QPlainTextEdit *m_conversation;
    QPlainTextEdit *m_file;
    QAction *m_save;
    std::shared_ptr<const SharedCopy> m_copy;
    int m_jobNumber = 0;
};

/// A file name for the thread that gives nothing of it away.
QString exportName(const QString &suffix);

} // namespace sightglass
