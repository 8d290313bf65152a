#include "ui/debugger/breakpoint_bar.h"

#include "core/approvals/breakpoint.h"
#include "core/json/patch_between.h"
#include "core/threads/thread_session.h"
#include "ui/debugger/session_pane.h"
#include "ui/debugger/state_dialog.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QPainter>

namespace sightglass {
namespace {

Result<> leaveBreakpoint(ThreadSession &thread, Answer::Kind how, const Json &edit = {})
{
    const Question *breakpoint = breakpointAmong(thread.summary().questions);
    if (!breakpoint)
        return Error{BreakpointBar::tr("The agent is no longer at a breakpoint.").toStdString()};
    return thread.answer({breakpoint->id, how, edit.exists() ? edit.serialize() : ""});
}

class BreakpointDialog : public StateDialog
{
public:
    BreakpointDialog(ThreadSession &thread, const Question &breakpoint, QWidget *parent)
        : StateDialog(
              thread, BreakpointBar::tr("Edit the state"),
              BreakpointBar::tr("%1 The agent goes on with the state as you leave it. Messages can be "
                                "changed, removed and added.")
                  .arg(textOf(breakpoint.prompt)),
              nullptr, parent)
    {
        const auto going = [&thread](Answer::Kind how) {
            return [&thread, how](const Json &before, const Json &after) {
                return leaveBreakpoint(thread, how, patchBetween(before, after));
            };
        };
        addCommand(makeAction(this, BreakpointBar::tr("Step"), Qt::Key_F10, Icon::CornerDownRight),
                   ButtonKind::Outlined, going(Answer::Kind::Step));
        addCommand(
            makeAction(this, BreakpointBar::tr("Continue"), BreakpointBar::tr("Ctrl+Return"), Icon::Play),
            ButtonKind::Primary, going(Answer::Kind::Continue));
        load(checkpointAt(breakpoint));
    }
};

} // namespace

BreakpointBar::BreakpointBar(DebugSession &session)
    : m_session(session)
    , m_sentence(new Label(Type::Interface, Color::Text))
{
    QAction *edit = makeAction(this, tr("Edit state…"), tr("Ctrl+E"), Icon::Pencil);
    QAction *step = makeAction(this, tr("Step"), Qt::Key_F10, Icon::CornerDownRight);
    QAction *goOn = makeAction(this, tr("Continue"), Qt::Key_F5, Icon::Play);
    m_commands = {edit, step, goOn};
    connect(edit, &QAction::triggered, this, &BreakpointBar::editState);
    for (const auto &[action, kind] : {std::pair(step, Answer::Kind::Step), {goOn, Answer::Kind::Continue}}) {
        connect(action, &QAction::triggered, this, [this, how = kind] {
            m_session.follow();
            if (const Result<> sent = leaveBreakpoint(m_session.debugged(), how); !sent)
                m_sentence->setText(textOf(sent.error().message));
        });
    }
    connect(&session.debugged(), &ThreadSession::statusChanged, this, &BreakpointBar::refresh);

    QToolButton *stepButton = textButton(step, ButtonKind::Outlined);
    QToolButton *goOnButton = textButton(goOn, ButtonKind::Primary);
    setKeyHint(stepButton, keysText(step));
    setKeyHint(goOnButton, keysText(goOn));
    m_sentence->setObjectName("breakpoint");
    setLayout(
        row({8, {16, 6, 16, 6}}, {new IconLabel(themedIcon(Icon::Pause, Color::Warning)), Grow{m_sentence},
                                  textButton(edit, ButtonKind::Outlined), stepButton, goOnButton}));
    hide();
    // Before it has a parent, it would open as a window.
    QMetaObject::invokeMethod(this, &BreakpointBar::refresh, Qt::QueuedConnection);
}

void BreakpointBar::editState()
{
    ThreadSession &thread = m_session.debugged();
    if (const Question *breakpoint = breakpointAmong(thread.summary().questions)) {
        auto *dialog = new BreakpointDialog(thread, *breakpoint, parentWidget());
        connect(dialog, &QDialog::accepted, &m_session, &DebugSession::follow);
        dialog->open();
    }
}

void BreakpointBar::paintEvent(QPaintEvent *)
{
    QPainter(this).fillRect(rect(), theme().tint(Color::Warning));
}

void BreakpointBar::refresh()
{
    const ThreadSession &thread = m_session.debugged();
    const Summary &summary = thread.summary();
    const Question *breakpoint =
        thread.whyReadOnly().isEmpty() ? breakpointAmong(summary.questions) : nullptr;
    for (QAction *command : std::as_const(m_commands))
        command->setEnabled(breakpoint && !thread.isBusy());
    // It stays through a step, so that the panes below hold still.
    if (thread.isBusy())
        return m_sentence->setText(tr("Running…"));
    setVisible(breakpoint != nullptr);
    if (breakpoint)
        m_sentence->setText(textOf(breakpoint->prompt + ' ' + summary.run.error).trimmed());
}

} // namespace sightglass
