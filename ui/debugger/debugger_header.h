#pragma once

#include "ui/debugger/session_pane.h"

class QComboBox;

namespace sightglass {

class Axis;
class Banner;
class Label;
class PillLabel;

/// The thread's name, the run at the cursor, and the commands that concern the whole timeline.
class DebuggerHeader : public SessionPane
{
    Q_OBJECT

public:
    DebuggerHeader(DebugSession &session, Axis &axis);

    void showFailure(const QString &sentence);

protected:
    void refresh() override;

private:
    void runAgain();
    void exportRecording();
    void exportTrace(const QString &path);
    void showSaved(const QString &path);

    Label *m_title;
    QComboBox *m_runs;
    PillLabel *m_moment;
    PillLabel *m_untimed;
    PillLabel *m_rebuilt;
    QAction *m_runAgain;
    QAction *m_export;
    QAction *m_trace;
    QAction *m_follow;
    QWidget *m_runAgainButton;
    Banner *m_banner;
};

} // namespace sightglass
