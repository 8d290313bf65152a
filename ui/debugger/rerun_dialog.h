#pragma once

#include "core/debugger/debug_session.h"

#include <QDialog>

class QComboBox;
class QPlainTextEdit;

namespace sightglass {

class Label;

/// A place that a thread can be run again from.
struct RerunPoint {
    QString name;
    RowId row = 0; ///< One of its turn.
    std::string checkpoint; ///< Empty for the start of the turn.
    Json state;
};

/// The start of the turn at the cursor, and its run's last checkpoint by then. None for a file or another
/// branch.
std::vector<RerunPoint> rerunPointsOf(const DebugSession &session);

/// Runs a turn again with the state as the user edits it. The earlier attempt is kept.
class RerunDialog : public QDialog
{
    Q_OBJECT

public:
    /// There must be at least one point.
    RerunDialog(ThreadSession &thread, std::vector<RerunPoint> points, QWidget *parent);

private:
    void run();

    ThreadSession &m_thread;
    std::vector<RerunPoint> m_points;
    QComboBox *m_from;
    QPlainTextEdit *m_state;
    Label *m_refusal;
};

} // namespace sightglass
