#include "ui/debugger/problem_list.h"

#include "ui/chat/problem_detail.h"
#include "ui/theme/wording.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/entry_list.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

namespace sightglass {
namespace {

/// The first that is wanted after `position`, or else the first of all.
const ProblemMark *nextMark(std::span<const ProblemMark> marks, Position position, const auto &isWanted)
{
    auto found = std::find_if(std::ranges::upper_bound(marks, position, {}, &ProblemMark::position),
                              marks.end(), isWanted);
    if (found == marks.end())
        found = std::ranges::find_if(marks, isWanted);
    return found == marks.end() ? nullptr : &*found;
}

} // namespace

ProblemList::ProblemList(DebugSession &session)
    : SessionPane(session)
    , m_model(new EntryModel(this))
    , m_list(new EntryList(m_model))
    , m_count(new PillLabel)
    , m_next(makeAction(this, tr("Next problem"), Qt::Key_F8))
{
    m_list->setAccessibleName(tr("Problems"));
    connect(m_next, &QAction::triggered, this, &ProblemList::goToNext);
    connect(m_list, &EntryList::rowChosen, this, [this](int row) {
        if (const int index = m_problemOfRow.value(row, -1); index >= 0)
            goToProblem(size_t(index));
    });
    QToolButton *next = textButton(m_next, ButtonKind::Quiet);
    setKeyHint(next, keysText(m_next));
    m_list->setContentsMargins(8, 0, 8, 0);
    setLayout(column(
        {}, {new Pane(Color::Canvas, Qt::TopEdge,
                      row({8, {16, 4, 8, 4}}, {new Label(Type::InterfaceMedium, Color::Text, tr("Problems")),
                                               m_count, Stretch{}, next})),
             Grow{m_list}}));
}

void ProblemList::goToProblem(size_t index)
{
    const auto isOfIt = [index](const ProblemMark &mark) { return mark.problem == index; };
    const bool isAtOne =
        !session().isFollowing() && std::ranges::any_of(timeline().problemMarksAt(cursorPosition()), isOfIt);
    if (const ProblemMark *mark = nextMark(timeline().problemMarks(), isAtOne ? cursorPosition() : 0, isOfIt))
        goTo(*mark);
}

void ProblemList::goToNext()
{
    const auto isProblem = [](const ProblemMark &mark) { return mark.rule->level != Level::Lint; };
    if (const ProblemMark *mark = nextMark(timeline().problemMarks(), cursorPosition(), isProblem))
        goTo(*mark);
}

void ProblemList::goTo(const ProblemMark &mark)
{
    session().seek(mark.position);
    m_list->setCurrentIndex(m_model->index(int(m_problemOfRow.indexOf(int(mark.problem)))));
    emit problemChosen(timeline().problems()[mark.problem]);
}

void ProblemList::refresh()
{
    const std::vector<Problem> &problems = timeline().problems();
    const std::span marks = timeline().problemMarks();
    if (m_listedMarkCount == marks.size())
        return;
    m_firstPositions.resize(problems.size());
    for (const ProblemMark &mark :
         marks.subspan(std::exchange(m_listedMarkCount, marks.size()).value_or(0))) {
        if (m_firstPositions[mark.problem] == 0)
            m_firstPositions[mark.problem] = mark.position;
    }

    QList<ListEntry> entries;
    m_problemOfRow.clear();
    const auto list = [&](bool lints) {
        for (int index = 0; index < std::ssize(problems); ++index) {
            const Problem &problem = problems[index];
            if (problem.isLint() != lints)
                continue;
            const Pill level = pillOf(problem.rule->level);
            const QString count = problem.count > 1 ? " ×" + numberText(problem.count) : QString();
            entries.append({.title = textOf(problem.message),
                            .detail = textOf(problem.rule->id) + count,
                            .trailing = tr("Event %1").arg(numberText(m_firstPositions[index])),
                            .toolTip = textOf(problem.message),
                            .icon = level.icon,
                            .hue = level.hue});
            m_problemOfRow.append(index);
        }
    };
    list(false);
    const qsizetype problemCount = entries.size();
    if (problemCount < std::ssize(problems)) {
        entries.append({.title = tr("Lints, not counted as problems"), .isHeading = true});
        m_problemOfRow.append(-1);
        list(true);
    }
    m_model->setEntries(entries);
    m_count->setPill(problemCount > 0 ? Pill{countText(problemCount, Noun::Problem), Color::Warning}
                                      : Pill{tr("None"), Color::Success});
    m_next->setEnabled(problemCount > 0);
    m_list->setVisible(!entries.isEmpty());
    constexpr int mostRows = 3;
    int tall = 0;
    for (int row = 0; row < std::min<int>(mostRows, entries.size()); ++row)
        tall += m_list->sizeHintForRow(row);
    m_list->setMaximumHeight(tall + theme().px(4));
}

} // namespace sightglass
