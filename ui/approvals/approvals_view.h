#pragma once

#include "core/inbox/pending_approval.h"
#include "ui/approvals/section_list.h"

class QStackedWidget;

namespace sightglass {

class Banner;
class DecisionPage;
class EmptyState;
class ListPane;
class ApprovalPage;
class RulePage;
struct Review;

/// The window's Approvals view: the sections, their rows, and the page of the row that is chosen.
class ApprovalsView : public QWidget
{
    Q_OBJECT

public:
    /// The ApprovalService must outlive it.
    explicit ApprovalsView(ApprovalService &approvals);

    void setVisible(bool visible) override;
    void showSection(Section section);
    /// Does nothing if it is no longer waiting.
    void showApproval(ApprovalId id);
    /// Follows showApproval(), for one of its requests.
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
    void followApproval(ApprovalId id);
    void reportDelivery(const Decision &decision);
    ThreadKey chosenThread();

    ApprovalService &m_approvals;
    Banner *m_banner = nullptr;
    SectionList *m_sections;
    ListPane *m_middle = nullptr;
    QStackedWidget *m_pages = nullptr;
    EmptyState *m_nothing = nullptr;
    ApprovalPage *m_pausePage = nullptr;
    DecisionPage *m_decisionPage = nullptr;
    RulePage *m_rulePage = nullptr;
    int m_chosenRow = 0; ///< Where the chosen pause last stood.
    std::pair<Section, qint64> m_placeBeforeLetters;
};

} // namespace sightglass
