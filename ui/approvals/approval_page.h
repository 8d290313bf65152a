#pragma once

#include "ui/approvals/approval_sheet.h"
#include "ui/approvals/detail_page.h"

class QCheckBox;
class QToolButton;

namespace sightglass {

class DecisionGuard;
class ApprovalService;
struct Review;

/// Shows one pause, and sends what is decided about it.
class ApprovalPage : public DetailPage
{
    Q_OBJECT

public:
    ApprovalPage(ApprovalService &approvals, const QList<QAction *> &headerActions);

    /// For a pause that is waiting. What has been typed about the one before is kept.
    void present(ApprovalId id);
    void focusEditor();
    void review(const Review &review);

signals:
    void decided(sightglass::ApprovalId id);
    void ruleRequested(const sightglass::ApprovalRule &rule);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    Draft startingDraft(const PendingApproval &pending) const;
    void build(const PendingApproval &pending);
    void follow(ApprovalId id);
    void refreshBar();
    void refreshStatus();
    QString sendText() const;
    void reject();
    void send();

    ApprovalService &m_approvals;
    DecisionGuard *m_guard;
    QAction *m_send;
    QAction *m_reject;
    QToolButton *m_rejectButton;
    QCheckBox *m_overrule;
    Label *m_status = new Label(Type::Secondary, Color::Muted, {}, Label::Overflow::Wrap);
    ApprovalSheet *m_sheet = nullptr;
    double m_deadline = 0; ///< The next one, when the sheet was built.
    std::vector<Denial> m_denials; ///< Of what is asked, when the sheet was built.
    std::vector<Denial> m_obstacles; ///< Those that the answers on show go against.
};

} // namespace sightglass
