#pragma once

#include "ui/approvals/detail_page.h"
#include "ui/approvals/pause_sheet.h"

class QCheckBox;
class QToolButton;

namespace sightglass {

class DecisionGuard;
class Desk;
struct Review;

/// Shows one pause, and sends what is decided about it.
class PausePage : public DetailPage
{
    Q_OBJECT

public:
    PausePage(Desk &desk, const QList<QAction *> &headerActions);

    /// For a pause that is waiting. What has been typed about the one before is kept.
    void present(PauseId id);
    void focusEditor();
    void review(const Review &review);

signals:
    void decided(sightglass::PauseId id);
    void ruleRequested(const sightglass::ApprovalRule &rule);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    Draft startingDraft(const Pause &pause) const;
    void build(const Pause &pause);
    void follow(PauseId id);
    void refreshBar();
    void refreshStatus();
    QString sendText() const;
    void reject();
    void send();

    Desk &m_desk;
    DecisionGuard *m_guard;
    QAction *m_send;
    QAction *m_reject;
    QToolButton *m_rejectButton;
    QCheckBox *m_overrule;
    Label *m_status = new Label(Type::Secondary, Color::Muted, {}, Label::Overflow::Wrap);
    PauseSheet *m_sheet = nullptr;
    double m_deadline = 0; ///< The next one, when the sheet was built.
    std::vector<Denial> m_denials; ///< Of what is asked, when the sheet was built.
    std::vector<Denial> m_obstacles; ///< Those that the answers on show go against.
};

} // namespace sightglass
