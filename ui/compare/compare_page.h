#pragma once

#include "core/compare/ignored.h"
#include "core/store/thread_record.h"
#include "ui/widgets/background_work.h"

#include <QWidget>

class QCheckBox;

namespace sightglass {

class Banner;
class EmptyState;
class Label;
class PairList;
class PairModel;
class PillLabel;
class SidePicker;
class Workspace;
struct Comparison;

/// Two runs or branches side by side.
class ComparePage : public QWidget
{
    Q_OBJECT

public:
    explicit ComparePage(Workspace &workspace);

    /// Makes the run that the thread shows side B. Side A becomes the attempt before it, unless the user has
    /// chosen one to measure others by.
    void present(ThreadKey key);
    /// Sets two whole threads side by side, under `note` unless that is empty.
    void presentRerun(ThreadKey original, ThreadKey rerun, const QString &note);
    bool isWorking() const;

private:
    QWidget *makeBar();
    QWidget *makeIgnoreButton();
    void takeSide();
    void refresh();
    void showComparison(Comparison comparison);
    void showNothing(const QString &sentence, const QString &hint = {});

    SidePicker *m_left;
    SidePicker *m_right;
    PairModel *m_model;
    PairList *m_list;
    EmptyState *m_empty;
    Banner *m_banner;
    PillLabel *m_verdict;
    Label *m_pairedIds;
    Label *m_leftMeasures;
    Label *m_rightMeasures;
    QCheckBox *m_lastTurn;
    QAction *m_previous;
    QAction *m_next;
    QAction *m_copy;
    QString m_note;
    Ignored m_ignored;
    BackgroundWork m_work;
    bool m_isLeftPicked = false;
    bool m_awaitsCounterpart = false;
};

} // namespace sightglass
