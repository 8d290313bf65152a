#include "ui/debugger/state_dialog.h"

#include "core/protocols/discovery.h"
#include "core/threads/thread_session.h"
#include "ui/debugger/session_pane.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QPlainTextEdit>

#include <utility>

namespace sightglass {

StateDialog::StateDialog(ThreadSession &thread, const QString &title, const QString &explanation,
                         QLayout *choice, QWidget *parent)
    : QDialog(parent)
    , m_thread(thread)
    , m_text(dataBox(tr("State")))
    , m_refusal(new Label(Type::Secondary, Color::Danger, {}, Label::Overflow::Wrap))
{
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    m_refusal->hide();
    QAction *cancel = makeAction(this, tr("Cancel"));
    connect(cancel, &QAction::triggered, this, &QDialog::reject);
    // Queued, so that the thread has finished announcing its status before it is given a command.
    connect(&thread, &ThreadSession::statusChanged, this, &StateDialog::followThread, Qt::QueuedConnection);

    m_buttons = row({8}, {Stretch{}, textButton(cancel, ButtonKind::Outlined)});
    QBoxLayout *content = column(
        {12, {20, 20, 20, 20}}, {new Label(Type::PaneTitle, Color::Text, title),
                                 new Label(Type::Secondary, Color::Muted, explanation, Label::Overflow::Wrap),
                                 Grow{m_text}, m_refusal, m_buttons});
    if (choice)
        content->insertLayout(1, choice);
    setLayout(content);
    resize(theme().px(680), theme().px(600));
    m_text->setFocus();
}

void StateDialog::addCommand(QAction *action, ButtonKind kind, const Starter &starter)
{
    m_commands << action;
    m_buttons->addWidget(textButton(action, kind));
    connect(action, &QAction::triggered, this, [this, starter] {
        m_start = starter;
        start();
    });
}

void StateDialog::present(const Json &state)
{
    ++m_showings;
    m_shown = state;
    m_isFromServer = false;
    m_text->setPlainText(textOf(state.exists() ? state.serialize(Json::Layout::Indented) : ""));
    m_text->setPlaceholderText({});
    m_refusal->hide();
    setWaiting(!state.exists());
}

void StateDialog::load(const std::string &checkpoint)
{
    present({});
    m_text->setPlaceholderText(tr("Reading the state from the server…"));
    readState(*m_thread.connection(), m_thread.summary().threadId, checkpoint, this,
              [this, showing = m_showings](const Result<Json> &state) {
                  if (showing != m_showings)
                      return;
                  present(state ? *state : Json());
                  m_isFromServer = true;
                  m_refusal->showText(state ? QString() : textOf(state.error().message));
                  // The newest message is the one that is most often edited.
                  m_text->moveCursor(QTextCursor::End);
              });
}

void StateDialog::start()
{
    // toPlainText() would turn a no-break space inside a string into a plain one.
    const Result<Json> state =
        Json::parse(m_text->document()->toRawText().replace(QChar::ParagraphSeparator, '\n').toStdString());
    if (!state)
        return m_refusal->showText(tr("The state is not JSON: %1.").arg(textOf(state.error().message)));
    if (m_shown.isObject() && !state->isObject())
        return m_refusal->showText(tr("The state must be a JSON object."));
    const size_t runBefore = m_thread.summary().run.number;
    if (const Result<> started = m_start(m_shown, *state); !started)
        return m_refusal->showText(textOf(started.error().message));
    if (!m_isFromServer && !m_triesAgain)
        return accept();
    // The server may turn the edit down, and what was typed must then still be here.
    m_runBefore = runBefore;
    m_refusal->hide();
    setWaiting(true);
}

void StateDialog::followThread()
{
    const Run &run = m_thread.summary().run;
    if (!m_runBefore)
        return;
    if (!m_triesAgain && run.number != m_runBefore && run.hasStarted)
        return accept();
    if (m_thread.isBusy())
        return;
    m_runBefore.reset();
    setWaiting(false);
    if (std::exchange(m_triesAgain, false))
        start();
    else
        m_refusal->showText(run.error.empty() ? tr("Nothing was run.") : textOf(run.error));
}

void StateDialog::setWaiting(bool isWaiting)
{
    m_text->setReadOnly(isWaiting);
    for (QAction *command : std::as_const(m_commands))
        command->setEnabled(!isWaiting);
}

} // namespace sightglass
