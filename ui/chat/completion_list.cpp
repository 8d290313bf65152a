#include "ui/chat/completion_list.h"

#include "core/threads/thread_session.h"
#include "ui/theme/painting.h"
#include "ui/widgets/entry_list.h"
#include "ui/widgets/layout.h"

#include <QKeyEvent>
#include <QPainter>
#include <QPlainTextEdit>
#include <QTextBlock>

namespace sightglass {
namespace {

constexpr int listPadding = 4;

} // namespace

CompletionList::CompletionList(const ThreadSession &thread, QPlainTextEdit &field, QWidget &anchor,
                               QWidget *parent)
    : QWidget(parent)
    , m_thread(thread)
    , m_field(field)
    , m_anchor(anchor)
    , m_model(new EntryModel(this))
    , m_list(new EntryList(m_model))
{
    m_list->setAccessibleName(tr("Completions"));
    m_list->setFocusPolicy(Qt::NoFocus);
    setLayout(column({0, {listPadding, listPadding, listPadding, listPadding}}, {m_list}));
    layout()->setSizeConstraint(QLayout::SetNoConstraint);
    setFocusPolicy(Qt::ClickFocus);
    setFocusProxy(&field);
    hide();
    field.installEventFilter(this);
    parent->installEventFilter(this);
    connect(&field, &QPlainTextEdit::textChanged, this, &CompletionList::refresh);
    connect(&field, &QPlainTextEdit::cursorPositionChanged, this, &CompletionList::refresh);
    connect(m_list, &EntryList::rowChosen, this, &CompletionList::complete);
    // The commands may come while the slash is already there.
    connect(&thread, &ThreadSession::statusChanged, this, [this, known = Json()]() mutable {
        const Json &commands = m_thread.summary().session.commands;
        if (std::exchange(known, commands) != commands)
            refresh();
    });
}

bool CompletionList::eventFilter(QObject *watched, QEvent *event)
{
    if (isHidden())
        return false;
    const QEvent::Type type = event->type();
    if (type == QEvent::Resize)
        QMetaObject::invokeMethod(this, &CompletionList::place, Qt::QueuedConnection);
    if (watched == &m_field && type == QEvent::FocusOut)
        hide();
    if (watched != &m_field || (type != QEvent::ShortcutOverride && type != QEvent::KeyPress))
        return false;
    const auto *press = static_cast<QKeyEvent *>(event);
    if (press->modifiers() & ~Qt::KeypadModifier)
        return false;
    if (type == QEvent::KeyPress)
        return takeKey(press->key());
    // Escape would otherwise stop the run.
    if (press->key() == Qt::Key_Escape)
        event->accept();
    return press->key() == Qt::Key_Escape;
}

void CompletionList::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    paintCard(painter, rect());
}

QString CompletionList::typed() const
{
    // Neither a command nor a mention is longer than a line.
    const QTextCursor cursor = m_field.textCursor();
    return (cursor.blockNumber() > 0 ? "\n" : "") + cursor.block().text().left(cursor.positionInBlock());
}

QString CompletionList::folder() const
{
    return m_thread.connection()->command.value_or(Command()).folder;
}

void CompletionList::refresh()
{
    const QString text = m_field.hasFocus() ? typed() : QString();
    const bool isInMention = !folder().isEmpty() && mentionStartIn(text) >= 0;
    if (!std::exchange(m_isInMention, isInMention) && isInMention)
        listFiles();
    if (text != m_dismissed)
        m_dismissed.clear();
    Completions next = !m_dismissed.isEmpty() ? Completions()
                     : isInMention            ? completeMention(text, folder(), m_paths)
                                              : completeCommand(text, m_thread.summary().session.commands);
    if (std::exchange(m_completions, next).texts != next.texts) {
        m_model->setEntries(next.entries);
        m_list->setCurrentIndex(m_model->index(0));
    }
    place();
    setVisible(!next.texts.isEmpty());
}

void CompletionList::listFiles()
{
    m_listing.start([folder = folder()] { return listFolder(folder); },
                    [this](const QStringList &paths) {
                        m_paths = paths;
                        refresh();
                    });
}

void CompletionList::place()
{
    constexpr int mostRows = 8;
    const QPoint corner = m_anchor.mapTo(parentWidget(), QPoint(0, -theme().px(6)));
    const int rows = std::min(m_model->rowCount(), mostRows);
    const int height = std::min(rows * m_list->sizeHintForRow(0) + 2 * theme().px(listPadding), corner.y());
    setGeometry(corner.x(), corner.y() - height, m_anchor.width(), height);
    raise();
}

bool CompletionList::takeKey(int key)
{
    const int row = m_list->currentIndex().row();
    const int count = m_model->rowCount();
    const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter;
    // With nothing left to complete, Enter sends.
    if (isEnter && m_completions.texts.value(row) == typed().mid(m_completions.start) + ' ')
        return false;
    if (isEnter || key == Qt::Key_Tab) {
        complete(row);
    } else if (key == Qt::Key_Up || key == Qt::Key_Down) {
        m_list->setCurrentIndex(m_model->index((row + (key == Qt::Key_Up ? count - 1 : 1)) % count));
    } else if (key == Qt::Key_Escape) {
        m_dismissed = typed();
        hide();
    } else {
        return false;
    }
    return true;
}

void CompletionList::complete(int row)
{
    const QString text = m_completions.texts.value(row);
    QTextCursor cursor = m_field.textCursor();
    cursor.clearSelection();
    cursor.setPosition(cursor.position() - int(typed().size() - m_completions.start),
                       QTextCursor::KeepAnchor);
    cursor.insertText(text);
    m_field.setTextCursor(cursor);
    // "/memory " begins "/memory list" too, but the choice has been made.
    if (text.endsWith(' ')) {
        m_dismissed = typed();
        hide();
    }
}

} // namespace sightglass
