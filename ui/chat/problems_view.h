#pragma once

#include "core/events/problem.h"

#include <QWidget>

#include <vector>

namespace sightglass {

class EmptyState;
class EntryList;
class EntryModel;
class ProblemDetail;

/// A thread's problems, with lints apart, beside the selected one.
class ProblemsView : public QWidget
{
    Q_OBJECT

public:
    explicit ProblemsView(QAction *goBack);

    void setProblems(const std::vector<Problem> &problems);

signals:
    /// `index` is the problem's among those that were set.
    void eventRequested(size_t index);

private:
    void rebuildRows();
    void presentRow(int row);

    std::vector<Problem> m_problems;
    QList<int> m_problemOfRow; ///< -1 for a heading.
    EntryModel *m_model;
    EntryList *m_list;
    ProblemDetail *m_detail;
    QWidget *m_content = nullptr;
    EmptyState *m_empty;
    QAction *m_showEvent;
};

} // namespace sightglass
