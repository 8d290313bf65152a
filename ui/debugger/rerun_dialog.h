#pragma once

#include "core/debugger/debug_session.h"
#include "ui/debugger/state_dialog.h"

class QComboBox;

namespace sightglass {

/// Runs a turn again, from its start or from any checkpoint. The earlier attempt is kept.
class RerunDialog : public StateDialog
{
    Q_OBJECT

public:
    /// Null if there is nothing to run again from.
    static RerunDialog *create(const DebugSession &session, QWidget *parent);

private:
    struct Point {
        QString name;
        Position position = 0;
        std::string checkpoint; ///< Empty for the start of the turn.
    };

    RerunDialog(const DebugSession &session, std::vector<Point> points, QComboBox *from, QWidget *parent);

    static std::vector<Point> pointsOf(const DebugSession &session);
    void choose(int index);
    Result<> run(const Json &before, const Json &after);

    const DebugSession &m_session;
    std::vector<Point> m_points;
    QComboBox *m_from;
    bool m_hasSwitchedAttempt = false;
};

} // namespace sightglass
