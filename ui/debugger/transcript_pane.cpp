#include "ui/debugger/transcript_pane.h"

#include "ui/models/transcript_model.h"
#include "ui/theme/wording.h"
#include "ui/transcript/transcript_view.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/layout.h"

namespace sightglass {
namespace {

constexpr size_t rowsAtFirst = 200;

/// As ChangeSet::between, for rows that may have slid along, and with text that only grew as an append.
ChangeSet changesBetween(std::vector<Row> before, const std::vector<Row> &after)
{
    const auto first = after.empty() ? before.end() : std::ranges::find(before, after.front().id, &Row::id);
    const size_t slid = first - before.begin();
    before.erase(before.begin(), first);
    ChangeSet changes = ChangeSet::between(before, after);
    if (slid > 0)
        changes.removals.insert(changes.removals.begin(), {0, slid});
    std::erase_if(changes.updates, [&](const ChangeSet::Update &update) {
        Row &old = before[update.index];
        const size_t size = old.text.size();
        if (!update.row.text.startsWith(std::exchange(old.text, update.row.text)) || old != update.row)
            return false;
        changes.appends.push_back({update.index, update.row.text.slice(size)});
        return true;
    });
    return changes;
}

} // namespace

TranscriptPane::TranscriptPane(DebugSession &session)
    : SessionPane(session)
    , m_model(new TranscriptModel(m_rows, this))
    , m_view(new TranscriptView(m_model))
    , m_showEarlier(makeAction(this, {}))
    , m_earlierBar(widgetOf(row({}, {Stretch{}, textButton(m_showEarlier, ButtonKind::Link), Stretch{}})))
    , m_most(rowsAtFirst)
{
    m_view->setReadOnly(true);
    setLayout(column({}, {m_earlierBar, Grow{m_view}}));
    connect(m_view, &TranscriptView::eventsRequested, this, &TranscriptPane::eventsRequested);
    connect(m_showEarlier, &QAction::triggered, this, [this] {
        m_most *= 4;
        m_shown.reset();
        refresh();
    });
}

TranscriptPane::~TranscriptPane()
{
    // The model is an older child, and would go first.
    delete m_view;
}

void TranscriptPane::refresh()
{
    if (std::exchange(m_shown, cursorPosition()) == cursorPosition())
        return;
    RowHistory::Excerpt excerpt = timeline().rows().rowsAt(cursorPosition(), m_most);
    // Here the cursor chooses the attempt.
    for (Row &row : excerpt.rows)
        row.attempt = {};
    m_rows.apply(changesBetween(m_rows.rows(), excerpt.rows));
    m_earlierBar->setVisible(excerpt.earlierCount > 0);
    m_showEarlier->setText(
        tr("Show more of the %1").arg(countText(qint64(excerpt.earlierCount), Noun::EarlierRow)));
    m_view->jumpToLatest();
}

} // namespace sightglass
