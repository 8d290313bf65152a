#include "ui/search/find_bar.h"

#include "ui/models/transcript_model.h"
#include "ui/search/search_field.h"
#include "ui/theme/wording.h"
#include "ui/transcript/transcript_view.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/labels.h"

namespace sightglass {
namespace {

constexpr std::chrono::milliseconds recountDelay{500};

} // namespace

FindBar::FindBar(const TranscriptModel &model, TranscriptView &view)
    : Pane(Color::Canvas, Qt::BottomEdge)
    , m_model(model)
    , m_view(view)
    , m_field(new SearchField(tr("Find in this thread")))
    , m_count(new Label(Type::Secondary, Color::Faint))
    , m_previous(makeAction(this, tr("Previous match"), tr("Shift+F3"), Icon::ChevronUp))
    , m_next(makeAction(this, tr("Next match"), tr("F3"), Icon::ChevronDown))
{
    QAction *close = makeAction(this, tr("Close the find bar"), {}, Icon::X);
    m_count->setObjectName("matches");
    QWidget *controls = widgetOf(row({2}, {Grow{m_field}, row({0, {10, 0, 6, 0}}, {m_count}),
                                           iconButton(m_previous), iconButton(m_next), iconButton(close)}));
    setLayout(centered(controls, metrics::columnWidth, {metrics::columnMargin, 6, metrics::columnMargin, 7}));
    hide();

    connect(close, &QAction::triggered, this, &FindBar::dismiss);
    connect(m_previous, &QAction::triggered, this, [this] { step(-1); });
    connect(m_next, &QAction::triggered, this, [this] { step(1); });
    connect(m_field, &SearchField::dismissed, this, &FindBar::dismiss);
    connect(m_field, &SearchField::stepped, this, &FindBar::step);
    connect(m_field, &SearchField::entered, this,
            [this](Qt::KeyboardModifiers held) { step(held.testFlag(Qt::ShiftModifier) ? -1 : 1); });
    connect(m_field, &SearchField::textEdited, this, &FindBar::startSearch);

    m_recount.setSingleShot(true);
    // To start again while rows keep coming might be never to finish.
    connect(&m_recount, &QTimer::timeout, this,
            [this] { m_counting ? m_recount.start(recountDelay) : findMatches(); });
    connect(&m_countOn, &QTimer::timeout, this, &FindBar::countOn);
    connect(&model, &TranscriptModel::rowsInserted, this, &FindBar::followRows);
    connect(&model, &TranscriptModel::rowsRemoved, this, &FindBar::followRows);
    connect(&model, &TranscriptModel::dataChanged, this, &FindBar::followRows);
}

void FindBar::open()
{
    show();
    m_field->setFocus();
    m_field->selectAll();
    findMatches();
}

void FindBar::openAt(RowId row, const QString &text)
{
    m_field->setText(text);
    m_awaitedRow = row;
    open();
}

void FindBar::dismiss()
{
    m_awaitedRow = 0;
    m_recount.stop();
    m_countOn.stop();
    m_counting.reset();
    m_isNewSearch = false;
    hide();
    emit closed();
}

void FindBar::startSearch()
{
    m_awaitedRow = 0;
    m_isNewSearch = true;
    m_matches = MatchCount();
    findMatches();
}

// It starts where the reader is: at the first match from there on, or else at the last.
void FindBar::goToFirstMatch()
{
    const std::optional<ReadingPlace> place = m_view.readingPlace();
    const int from = place ? m_model.indexOf(place->row) : m_model.rowCount();
    const qsizetype first = m_matches.firstWhere([&](RowId row) { return m_model.indexOf(row) >= from; });
    goTo(first < 0 ? m_matches.total() - 1 : first);
}

void FindBar::followRows()
{
    if (!isHidden() && !m_recount.isActive())
        m_recount.start(m_awaitedRow != 0 ? std::chrono::milliseconds(0) : recountDelay);
}

void FindBar::findMatches()
{
    m_counting.emplace(m_field->text().simplified());
    countOn();
}

void FindBar::countOn()
{
    if (!m_counting->advance(m_model.rows())) {
        m_countOn.start();
        return showCount();
    }
    m_countOn.stop();
    m_matches = *std::exchange(m_counting, {});
    if (std::exchange(m_isNewSearch, false))
        goToFirstMatch();
    else if (const qsizetype awaited =
                 m_matches.firstWhere([this](RowId row) { return row == m_awaitedRow; });
             awaited >= 0)
        goTo(awaited);
    showCount();
}

void FindBar::step(int steps)
{
    const qsizetype count = m_matches.total();
    const qsizetype current = m_matches.indexOf(m_current);
    if (count > 0)
        goTo(current < 0 ? (steps > 0 ? 0 : count - 1) : ((current + steps) % count + count) % count);
}

void FindBar::goTo(qsizetype index)
{
    m_awaitedRow = 0;
    m_current = m_matches.at(index);
    m_view.showMatch(m_current, m_field->text().simplified());
    showCount();
}

void FindBar::showCount()
{
    const qsizetype current = m_matches.indexOf(m_current);
    if (m_matches.total() == 0 && m_counting)
        m_count->setText(tr("Searching…"));
    else if (m_matches.total() == 0)
        m_count->setText(m_field->text().trimmed().isEmpty() ? QString() : tr("No matches"));
    else if (current < 0)
        m_count->setText(tr("%1 found").arg(numberText(m_matches.total())));
    else
        m_count->setText(tr("%1 of %2").arg(numberText(current + 1), numberText(m_matches.total())));
    m_previous->setEnabled(m_matches.total() > 0);
    m_next->setEnabled(m_matches.total() > 0);
}

} // namespace sightglass
