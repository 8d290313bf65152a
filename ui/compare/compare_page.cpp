#include "ui/compare/compare_page.h"

#include "core/compare/report.h"
#include "ui/compare/pair_list.h"
#include "ui/compare/pair_model.h"
#include "ui/compare/side_picker.h"
#include "ui/theme/wording.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/notices.h"

#include <QCheckBox>
#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

namespace sightglass {
namespace {

using Measure = Comparison::Measure;

QString measuresText(const Comparison &comparison, std::optional<double> Measure::*side)
{
    const std::array wordings = {ComparePage::tr("Took %1"), ComparePage::tr("first text after %1"),
                                 ComparePage::tr("%1 tokens in"), ComparePage::tr("%1 out")};
    QStringList facts;
    for (const Measure &measure : comparison.measures) {
        const std::optional<double> amount = measure.*side;
        if (!amount)
            continue;
        facts << wordings.at(size_t(measure.kind))
                     .arg(measure.isTime() ? durationText(*amount) : numberText(qint64(*amount)));
        if (const std::string growth = measure.growthText(); side == &Measure::right && !growth.empty())
            facts.last() += " (" + QString::fromStdString(growth) + ')';
    }
    return facts.join("  ·  ");
}

QWidget *headOf(SidePicker *picker, Label *measures)
{
    QWidget *head = widgetOf(column({}, {picker, row({0, {40, 0, 12, 8}}, {Grow{measures}})}));
    // The halves are equal whatever they hold, as the columns under them are.
    head->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return head;
}

} // namespace

ComparePage::ComparePage(Workspace &workspace)
    : m_left(new SidePicker(workspace, tr("A")))
    , m_right(new SidePicker(workspace, tr("B")))
    , m_model(new PairModel(this))
    , m_list(new PairList(*m_model))
    , m_empty(new EmptyState)
    , m_banner(new Banner)
    , m_verdict(new PillLabel)
    , m_pairedIds(new Label(Type::Secondary, Color::Muted))
    , m_leftMeasures(new Label(Type::Secondary, Color::Muted))
    , m_rightMeasures(new Label(Type::Secondary, Color::Muted))
    , m_lastTurn(new QCheckBox(tr("Last turn only")))
    , m_previous(makeAction(this, tr("Previous difference"), tr("Shift+F7"), Icon::ChevronUp))
    , m_next(makeAction(this, tr("Next difference"), Qt::Key_F7, Icon::ChevronDown))
    , m_copy(makeAction(this, tr("Copy"), tr("Ctrl+Shift+C"), Icon::Copy))
{
    m_verdict->setObjectName("verdict");
    m_pairedIds->setToolTip(tr("Ids that each run produced in the same place count as the same."));
    auto *heads =
        new Pane(Color::Chrome, Qt::BottomEdge,
                 row({}, {Grow{headOf(m_left, m_leftMeasures)}, Grow{headOf(m_right, m_rightMeasures)}}));
    setLayout(column({}, {makeBar(), m_banner, heads, Grow{m_list}, Grow{m_empty}}));
    setFocusProxy(m_list);

    connect(m_left, &SidePicker::picked, this, [this] { m_isLeftPicked = true; });
    for (const SidePicker *picker : {m_left, m_right})
        connect(picker, &SidePicker::picked, this, [this] { m_note.clear(); });
    connect(m_left, &SidePicker::changed, this, &ComparePage::refresh);
    connect(m_right, &SidePicker::changed, this, &ComparePage::takeSide);
    connect(m_lastTurn, &QCheckBox::clicked, this, &ComparePage::refresh);
    connect(m_previous, &QAction::triggered, this, [this] { m_list->step(-1); });
    connect(m_next, &QAction::triggered, this, [this] { m_list->step(1); });
    connect(m_copy, &QAction::triggered, this, [this] {
        QGuiApplication::clipboard()->setText(
            QString::fromStdString(reportOf(m_model->comparison(), Listing::Differences)));
    });
    refresh();
}

void ComparePage::present(ThreadKey key)
{
    // A run of the same thread was picked from an older reading of it, and the new attempt matters more.
    m_isLeftPicked = m_isLeftPicked && m_left->threadKey() != key;
    m_awaitsCounterpart = true;
    m_note.clear();
    m_ignored.aspects.setFlag(Ignored::Aspect::Echoes, false);
    m_right->chooseThread(key);
}

void ComparePage::presentRerun(ThreadKey original, ThreadKey rerun, const QString &note)
{
    m_isLeftPicked = m_awaitsCounterpart = false;
    m_note = note;
    m_ignored.aspects.setFlag(Ignored::Aspect::Echoes);
    m_lastTurn->setChecked(false);
    m_left->chooseThread(original);
    m_right->chooseThread(rerun);
}

bool ComparePage::isWorking() const
{
    return m_work.isBusy() || m_left->isReading() || m_right->isReading();
}

QWidget *ComparePage::makeBar()
{
    auto *bar = new Pane(Color::Canvas, Qt::BottomEdge,
                         row({8, {16, 0, 16, 0}},
                             {new Label(Type::PaneTitle, Color::Text, tr("Compare")), m_verdict, m_pairedIds,
                              row({}, {iconButton(m_previous), iconButton(m_next)}), Stretch{}, m_lastTurn,
                              makeIgnoreButton(), textButton(m_copy, ButtonKind::Outlined)}));
    setZoomedHeight(bar, metrics::paneHeaderHeight);
    return bar;
}

QWidget *ComparePage::makeIgnoreButton()
{
    using enum Ignored::Aspect;
    const std::initializer_list<std::pair<Ignored::Aspect, QString>> choices = {
        {Ids, tr("Generated ids")},   {Timestamps, tr("Timestamps")},   {Text, tr("The agent's text")},
        {Reasoning, tr("Reasoning")}, {Arguments, tr("Arguments")},     {Results, tr("Results")},
        {State, tr("Final state")},   {Steps, tr("Steps and authors")}, {Order, tr("Order")}};
    auto *menu = new QMenu(this);
    for (const auto &[aspect, text] : choices) {
        QAction *choice = menu->addAction(text, this, [this, aspect = aspect](bool isIgnored) {
            m_ignored.aspects.setFlag(aspect, isIgnored);
            refresh();
        });
        choice->setCheckable(true);
        choice->setChecked(m_ignored.has(aspect));
    }
    QAction *open = makeAction(this, tr("Ignore"), {}, Icon::Sliders);
    QToolButton *button = textButton(open, ButtonKind::Outlined);
    connect(open, &QAction::triggered, menu,
            [menu, button] { menu->popup(button->mapToGlobal(button->rect().bottomLeft())); });
    return button;
}

void ComparePage::takeSide()
{
    if (!m_right->isReading() && std::exchange(m_awaitsCounterpart, false) && !m_isLeftPicked) {
        const size_t run = m_right->run();
        const size_t counterpart = run > 0 ? counterpartOf(m_right->source()->runs, run) : 0;
        m_left->copy(*m_right, counterpart);
        m_lastTurn->setChecked(counterpart > 0 && leadsTo(m_right->source()->runs, counterpart, run));
    }
    refresh();
}

void ComparePage::refresh()
{
    m_work.abandon();
    if (const QString trouble = (m_left->trouble() + ' ' + m_right->trouble()).trimmed(); !trouble.isEmpty())
        m_banner->present(Icon::TriangleAlert, Color::Danger, trouble);
    else if (!m_note.isEmpty())
        m_banner->present(Icon::TriangleAlert, Color::Warning, m_note);
    else
        m_banner->hide();
    if (isWorking())
        return showNothing(tr("Reading"));
    if (m_left->run() == 0 || m_right->run() == 0) {
        return showNothing(
            tr("Choose a run on each side"),
            tr("Regenerate or edit a turn in the chat, and its two attempts appear here. Or choose "
               "another thread or a recording above."));
    }
    const Extent extent = m_lastTurn->isChecked() ? Extent::LastTurn : Extent::Branch;
    m_work.start(
        [left = m_left->source(), leftRun = m_left->run(), right = m_right->source(),
         rightRun = m_right->run(), extent, ignored = m_ignored]() -> Result<Comparison> {
            const Result<Side> first = sideOf(left->recording, leftRun, extent);
            const Result<Side> second = first ? sideOf(right->recording, rightRun, extent) : first.error();
            if (!second)
                return second.error();
            return compare(*first, *second, ignored);
        },
        [this](Result<Comparison> comparison) {
            if (comparison)
                showComparison(std::move(*comparison));
            else
                showNothing(tr("Cannot compare"), QString::fromStdString(comparison.error().message));
        });
}

void ComparePage::showComparison(Comparison comparison)
{
    const auto count = qint64(comparison.differenceCount());
    const bool isEmpty = comparison.pairs.empty();
    m_verdict->setPill(isEmpty     ? Pill()
                       : count > 0 ? Pill{countText(count, Noun::Difference), Color::Warning}
                                   : Pill{tr("No differences"), Color::Success, Icon::Check});
    m_pairedIds->setText(tr("Paired ids: %1").arg(numberText(qint64(comparison.pairedIdCount))));
    m_pairedIds->setVisible(comparison.pairedIdCount > 0);
    m_leftMeasures->setText(measuresText(comparison, &Measure::left));
    m_rightMeasures->setText(measuresText(comparison, &Measure::right));
    m_previous->setEnabled(count > 0);
    m_next->setEnabled(count > 0);
    m_copy->setEnabled(!isEmpty);
    m_model->setComparison(std::move(comparison));
    m_empty->setVisible(isEmpty);
    m_list->setVisible(!isEmpty);
    if (isEmpty)
        return;
    layout()->activate();
    m_list->step(1);
    if (isVisible() && !isAncestorOf(window()->focusWidget()))
        setFocus();
}

void ComparePage::showNothing(const QString &sentence, const QString &hint)
{
    m_empty->present(Icon::GitCommit, Color::Faint, sentence, hint);
    showComparison({});
}

} // namespace sightglass
