#include "ui/chat/problems_view.h"

#include "ui/chat/problem_detail.h"
#include "ui/theme/wording.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/entry_list.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/notices.h"

#include <QScrollArea>
#include <QSplitter>

namespace sightglass {
namespace {

ListEntry problemEntry(const Problem &problem)
{
    const Pill level = pillOf(problem.rule->level);
    const QString message = QString::fromStdString(problem.message);
    return {.title = message,
            .detail = QString::fromStdString(std::string(problem.rule->id)),
            .trailing = problem.count > 1 ? "×" + numberText(problem.count) : QString(),
            .toolTip = message,
            .icon = level.icon,
            .hue = level.hue};
}

} // namespace

ProblemsView::ProblemsView(QAction *goBack)
    : m_model(new EntryModel(this))
    , m_list(new EntryList(m_model))
    , m_detail(new ProblemDetail)
    , m_empty(new EmptyState)
    , m_showEvent(makeAction(this, tr("Show in the debugger"), {}, Icon::Activity))
{
    m_list->setAccessibleName(tr("Problems"));
    m_empty->present(Icon::CircleCheck, Color::Success, tr("No problems"),
                     tr("Whatever breaks the protocol in this thread is listed here, with its bytes."));
    auto *splitter = new QSplitter;
    splitter->addWidget(widgetOf(row({0, {8, 4, 8, 8}}, {m_list})));
    splitter->addWidget(scrolling(m_detail));
    splitter->setChildrenCollapsible(false);
    splitter->setSizes({2000, 3000});
    m_content = splitter;

    QToolButton *back = textButton(goBack, ButtonKind::Quiet);
    setKeyHint(back, keysText(goBack));
    setLayout(column({}, {new Pane(Color::Canvas, Qt::BottomEdge,
                                   row({0, {10, 6, 16, 6}},
                                       {back, Stretch{}, textButton(m_showEvent, ButtonKind::Quiet)})),
                          Grow{m_content}, Grow{m_empty}}));
    setFocusProxy(m_list);
    connect(m_showEvent, &QAction::triggered, this, [this] {
        if (const int index = m_problemOfRow.value(m_list->currentIndex().row(), -1); index >= 0)
            emit eventRequested(size_t(index));
    });
    connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this](const QModelIndex &current) { presentRow(current.row()); });
    rebuildRows();
}

void ProblemsView::setProblems(const std::vector<Problem> &problems)
{
    if (problems == m_problems)
        return;
    m_problems = problems;
    rebuildRows();
}

void ProblemsView::rebuildRows()
{
    const int selected = m_problemOfRow.value(m_list->currentIndex().row(), -1);
    QList<ListEntry> entries;
    m_problemOfRow.clear();
    for (const bool lints : {false, true}) {
        if (std::ranges::count(m_problems, lints, &Problem::isLint) == 0)
            continue;
        entries.append(
            {.title = lints ? tr("Lints, not counted as problems") : tr("Problems"), .isHeading = true});
        m_problemOfRow.append(-1);
        for (int index = 0; index < std::ssize(m_problems); ++index) {
            if (m_problems[index].isLint() == lints) {
                entries.append(problemEntry(m_problems[index]));
                m_problemOfRow.append(index);
            }
        }
    }
    m_model->setEntries(entries);
    m_content->setVisible(!entries.isEmpty());
    m_empty->setVisible(entries.isEmpty());
    m_showEvent->setEnabled(!entries.isEmpty());

    // A new problem moves the lints down, and the selection goes with them.
    const int row = std::max(1, int(m_problemOfRow.indexOf(selected)));
    m_list->setCurrentIndex(m_model->index(row));
    presentRow(row);
}

void ProblemsView::presentRow(int row)
{
    if (const int index = m_problemOfRow.value(row, -1); index >= 0)
        m_detail->present(m_problems[index]);
}

} // namespace sightglass
