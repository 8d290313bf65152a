#pragma once

#include "core/desk/pause.h"
#include "ui/approvals/section_list.h"

class QStackedWidget;

namespace sightglass {

class Banner;
class DecisionPage;
class EmptyState;
class ListPane;
class PausePage;
class RulePage;
struct Review;

/// The window's Approvals job: the sections, their rows, and the page of the row that is chosen.
class ApprovalsJob : public QWidget
{
    Q_OBJECT

public:
    /// `desk` must outlive it.
    explicit ApprovalsJob(Desk &desk);

    void setVisible(bool visible) override;
    void showSection(Section section);
    /// Does nothing if it is no longer waiting.
    void showPause(PauseId id);
    /// Follows showPause(), for one of its requests.
    void review(const Review &review);

signals:
    void waitingCountChanged(int count);
    void threadRequested(sightglass::ThreadKey key);
    /// `requestId` is the question that the run paused on.
    void debuggerRequested(sightglass::ThreadKey key, const std::string &requestId);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void build();
    QAction *command(const QString &text, const QList<QKeySequence> &keys, const std::function<void()> &run);
    void addCommands();
    void connectPages();
    void watchForStrayTyping();
    void showChosen();
    void showPage(QWidget *page);
    void followPause(PauseId id);
    void reportDelivery(const Decision &decision);
    ThreadKey chosenThread();

    Desk &m_desk;
    Banner *m_banner = nullptr;
    SectionList *m_sections;
    ListPane *m_middle = nullptr;
    QStackedWidget *m_pages = nullptr;
    EmptyState *m_nothing = nullptr;
    PausePage *m_pausePage = nullptr;
    DecisionPage *m_decisionPage = nullptr;
    RulePage *m_rulePage = nullptr;
    int m_chosenRow = 0; ///< Where the chosen pause last stood.
    std::pair<Section, qint64> m_placeBeforeLetters;
};

} // namespace sightglass
