#include "ui/debugger/export_dialog.h"

#include "core/json/text.h"
#include "core/threads/replay_worker.h"
#include "core/threads/thread_session.h"
#include "ui/debugger/session_pane.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/file_choice.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QCheckBox>
#include <QDateTime>
#include <QPlainTextEdit>
#include <QPointer>

namespace sightglass {
namespace {

constexpr size_t longestPreview = 32 * 1024;

QWidget *captioned(QPlainTextEdit *box)
{
    return widgetOf(
        column({4}, {new Label(Type::CaptionStrong, Color::Faint, box->accessibleName()), Grow{box}}));
}

} // namespace

ExportDialog::ExportDialog(ThreadSession &thread, QWidget *parent)
    : QDialog(parent)
    , m_thread(thread)
    , m_masks(new QCheckBox(tr("Mask the content")))
    , m_note(new Label(Type::Secondary, Color::Muted, {}, Label::Overflow::Wrap))
    , m_warning(new Label(Type::Secondary, Color::Warning, {}, Label::Overflow::Wrap))
    , m_conversation(dataBox(tr("The conversation in the file")))
    , m_file(dataBox(tr("The start of the file")))
    , m_save(makeAction(this, tr("Save"), {}, Icon::Download))
{
    setWindowTitle(tr("Export a recording"));
    setAttribute(Qt::WA_DeleteOnClose);
    QAction *cancel = makeAction(this, tr("Cancel"));
    connect(cancel, &QAction::triggered, this, &QDialog::reject);
    connect(m_masks, &QCheckBox::toggled, this, &ExportDialog::prepare);
    connect(m_save, &QAction::triggered, this, [this] {
        chooseFileToSave(this, windowTitle(), exportName(".sightglass"),
                         [this](const QString &path) { save(path); });
    });
    setLayout(column({12, {20, 20, 20, 20}},
                     {new Label(Type::PaneTitle, Color::Text, windowTitle()), m_masks, m_note, m_warning,
                      Grow{widgetOf(row({12}, {Grow{captioned(m_conversation)}, Grow{captioned(m_file)}}))},
                      row({8}, {Stretch{}, textButton(cancel, ButtonKind::Outlined),
                                textButton(m_save, ButtonKind::Primary)})}));
    resize(theme().px(900), theme().px(600));
    prepare();
}

void ExportDialog::prepare()
{
    m_save->setEnabled(false);
    m_warning->hide();
    m_note->setText(tr("Preparing the copy…"));
    const auto content = m_masks->isChecked() ? SharedCopy::Content::Masked : SharedCopy::Content::Kept;
    m_thread.readJournal([self = QPointer(this), number = ++m_jobNumber, content,
                          title = m_thread.title().toStdString()](const JournalView &journal) {
        Result<SharedCopy> made = sharedCopyOf(
            journal.protocol, title, *(journal.journal ? journal.journal : journal.replayed), content);
        const auto copy = made ? std::make_shared<const SharedCopy>(std::move(*made)) : nullptr;
        return [self, number, copy, trouble = made ? "" : made.error().message] {
            if (self && self->m_jobNumber == number)
                copy ? self->present(copy) : self->m_warning->showText(textOf(trouble));
        };
    });
}

void ExportDialog::present(std::shared_ptr<const SharedCopy> copy)
{
    m_copy = std::move(copy);
    m_save->setEnabled(true);
    m_note->setText(
        (m_masks->isChecked()
             ? tr("%1. Every word, number, key, id and address is replaced, unless the protocol needs it. "
                  "Order, times, "
                  "punctuation and the length of each word are kept.")
             : tr("%1. The values of request headers and keys in addresses are masked. Everything that was "
                  "said is in it."))
            .arg(sizeText(m_copy->file->size())));
    m_conversation->setPlainText(textOf(abbreviated(m_copy->conversation, longestPreview)));
    const Result<std::string> start = FileReader(*m_copy->file).read({0, 2 * longestPreview});
    m_file->setPlainText(textOf(start ? abbreviated(*start, longestPreview) : start.error().message));
}

void ExportDialog::save(const QString &path)
{
    m_thread.readJournal([self = QPointer(this), copy = m_copy, path](const JournalView &) {
        const Result<> result = saveFile(
            path, [&](const ByteSink &write) { return FileReader(*copy->file).forEachPart({}, write); });
        return [self, result, path] {
            if (self && result) {
                emit self->saved(path);
                self->accept();
            } else if (self) {
                self->m_warning->showText(textOf(result.error().message));
            }
        };
    });
}

QString exportName(const QString &suffix)
{
    return "run-" + QDateTime::currentDateTime().toString("yyyy-MM-dd-hhmm") + suffix;
}

} // namespace sightglass
