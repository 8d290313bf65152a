#pragma once

#include "ui/search/match_count.h"
#include "ui/widgets/layout.h"

#include <QTimer>

namespace sightglass {

class Label;
class SearchField;
class TranscriptModel;
class TranscriptView;

/// Steps through the places in one thread that hold a text, folded or not. It is hidden until opened.
class FindBar : public Pane
{
    Q_OBJECT

public:
    FindBar(const TranscriptModel &model, TranscriptView &view);

    void open();
    /// The row need not be there yet.
    void openAt(RowId row, const QString &text);

signals:
    void closed();

private:
    void dismiss();
    void startSearch();
    void followRows();
    void findMatches();
    void countOn();
    void goToFirstMatch();
    void step(int steps);
    void goTo(qsizetype index);
    void showCount();

    const TranscriptModel &m_model;
    TranscriptView &m_view;
    SearchField *m_field;
    Label *m_count;
    QAction *m_previous;
    QAction *m_next;
    MatchCount m_matches;
    std::optional<MatchCount> m_counting; ///< It takes their place once it is complete.
    bool m_isNewSearch = false;
    RowMatch m_current;
    RowId m_awaitedRow = 0;
    QTimer m_recount;
    QTimer m_countOn;
};

} // namespace sightglass
