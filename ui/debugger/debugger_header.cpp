#include "ui/debugger/debugger_header.h"

#include "core/debugger/chrome_trace.h"
#include "core/json/text.h"
#include "core/threads/replay_worker.h"
#include "core/threads/thread_session.h"
#include "ui/debugger/axis.h"
#include "ui/debugger/export_dialog.h"
#include "ui/debugger/rerun_dialog.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/file_choice.h"
#include "ui/widgets/key_names.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/notices.h"

#include <QComboBox>

namespace sightglass {

DebuggerHeader::DebuggerHeader(DebugSession &session, Axis &axis)
    : SessionPane(session)
    , m_title(new Label(Type::PaneTitle, Color::Text))
    , m_runs(new QComboBox)
    , m_moment(new PillLabel)
    , m_untimed(new PillLabel)
    , m_rebuilt(new PillLabel)
    , m_runAgain(makeAction(this, tr("Run again"), tr("Ctrl+R"), Icon::Retry))
    , m_export(makeAction(this, tr("Export"), QKeySequence::Save, Icon::Download))
    , m_trace(makeAction(this, tr("Export trace"), {}, Icon::Activity))
    , m_follow(makeAction(this, session.debugged().connection() ? tr("Back to live") : tr("Back to the end")))
    , m_runAgainButton(textButton(m_runAgain, ButtonKind::Outlined))
    , m_banner(new Banner)
{
    m_runs->setAccessibleName(tr("Run"));
    m_runs->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_runs->setMinimumContentsLength(14);
    m_moment->setObjectName("moment");
    m_rebuilt->setToolTip(tr("This run was not recorded. Its events are made from what the server saved, "
                             "and its times are the server's."));
    m_trace->setToolTip(tr("Save the spans as a Chrome trace, for Perfetto"));
    connect(m_runs, &QComboBox::activated, this, [this, &session, &axis](int index) {
        const Run &run = timeline().runs()[size_t(index)];
        axis.show(timeline().firstOf(run), timeline().lastOf(run));
        session.seek(timeline().lastOf(run));
    });
    connect(m_runAgain, &QAction::triggered, this, &DebuggerHeader::runAgain);
    connect(m_export, &QAction::triggered, this, &DebuggerHeader::exportRecording);
    connect(m_trace, &QAction::triggered, this, [this] {
        chooseFileToSave(this, m_trace->text(), exportName(".trace.json"),
                         [this](const QString &path) { exportTrace(path); });
    });
    connect(m_follow, &QAction::triggered, &session, &DebugSession::follow);
    connect(&session.debugged(), &ThreadSession::failed, this, &DebuggerHeader::showFailure);
    connect(&session, &DebugSession::failed, this, &DebuggerHeader::showFailure);

    QToolButton *follow = textButton(m_follow, ButtonKind::Primary);
    setKeyHint(follow, keyHint(Qt::Key_End));
    auto *bar =
        new Pane(Color::Canvas, Qt::BottomEdge,
                 row({8, {16, 0, 16, 0}}, {m_title, m_runs, m_moment, m_rebuilt, m_untimed, Stretch{},
                                           m_runAgainButton, textButton(m_export, ButtonKind::Outlined),
                                           textButton(m_trace, ButtonKind::Outlined), follow}));
    setZoomedHeight(bar, metrics::paneHeaderHeight);
    setLayout(column({}, {bar, m_banner}));
}

void DebuggerHeader::showFailure(const QString &sentence)
{
    m_banner->present(Icon::TriangleAlert, Color::Danger, sentence);
}

void DebuggerHeader::refresh()
{
    constexpr size_t longestId = 8;
    const ThreadSession &thread = session().debugged();
    m_title->setText(thread.title());
    // Only the last run can still get another id.
    for (const Run &run : std::span(timeline().runs()).subspan(std::max(0, m_runs->count() - 1))) {
        if (m_runs->count() < int(run.number))
            m_runs->addItem({});
        m_runs->setItemText(int(run.number) - 1,
                            tr("Run %1 · %2").arg(run.number).arg(textOf(abbreviated(run.id, longestId))));
    }
    m_runs->setVisible(m_runs->count() > 0);
    const Run *run = timeline().runAt(cursorPosition());
    m_runs->setCurrentIndex(run ? int(run->number) - 1 : 0);

    m_rebuilt->setPill(run && run->isRebuilt ? Pill{tr("Rebuilt from history"), Color::Muted, Icon::Info}
                                             : Pill());

    const bool isLoading = !session().hasCaughtUp() && !thread.summary().isRunning();
    if (cursorPosition() < timeline().end())
        m_moment->setPill({tr("Viewing the past"), Color::Warning, Icon::Clock});
    else if (isLoading || thread.status() == ThreadStatus::Loading)
        m_moment->setPill({tr("Loading"), Color::Muted});
    else
        m_moment->setPill(thread.status() == ThreadStatus::Running ? Pill{tr("Recording"), Color::Accent}
                                                                   : Pill());
    const bool isUntimed = !timeline().hasTimes() && !thread.connection() && timeline().end() > 0;
    m_untimed->setPill(
        isUntimed ? Pill{tr("This capture has no times: the axis counts events"), Color::Muted, Icon::Info}
                  : Pill());

    const bool startsRuns = thread.whyReadOnly().isEmpty() && thread.has(Capability::Attempts);
    m_runAgainButton->setVisible(startsRuns);
    m_runAgain->setEnabled(startsRuns && thread.status() != ThreadStatus::Running && cursorPosition() > 0);
    m_export->setEnabled(timeline().end() > 0 && thread.status() != ThreadStatus::Loading);
    m_trace->setEnabled(timeline().hasTimes() && !isLoading);
    m_follow->setEnabled(!session().isFollowing());
}

void DebuggerHeader::runAgain()
{
    RerunDialog *dialog = RerunDialog::create(session(), this);
    if (!dialog)
        return showFailure(tr("The cursor is not in a turn that the chat shows. Move it, or switch to that "
                              "attempt in the chat."));
    connect(dialog, &QDialog::accepted, &session(), &DebugSession::follow);
    dialog->open();
}

void DebuggerHeader::exportRecording()
{
    auto *dialog = new ExportDialog(session().debugged(), this);
    connect(dialog, &ExportDialog::saved, this, &DebuggerHeader::showSaved);
    dialog->open();
}

void DebuggerHeader::exportTrace(const QString &path)
{
    const Result<Json> trace = chromeTraceOf(timeline());
    const Result<> saved = trace ? saveFile(path, trace->serialize()) : trace.error();
    saved ? showSaved(path) : showFailure(textOf(saved.error().message));
}

void DebuggerHeader::showSaved(const QString &path)
{
    m_banner->present(Icon::CircleCheck, Color::Success, tr("Saved %1").arg(path));
}

} // namespace sightglass
