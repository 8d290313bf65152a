#pragma once

#include "ui/approvals/detail_page.h"
#include "ui/approvals/pause_sheet.h"

#include <QTimer>

class QToolButton;

namespace sightglass {

class Desk;

/// Shows one pause, and sends what is decided about it.
class PausePage : public DetailPage
{
    Q_OBJECT

public:
    PausePage(Desk &desk, const QList<QAction *> &headerActions);

    /// For a pause that is waiting. What has been typed about the one before is kept.
    void present(PauseId id);
    /// For a moment nothing can be sent, so that a second click or key cannot land on what has just appeared.
    void disarm();
    void focusEditor();

signals:
    void decided(sightglass::PauseId id);
    void ruleRequested(const sightglass::ApprovalRule &rule);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    Draft startingDraft(const Pause &pause) const;
    void build(const Pause &pause, const Draft &draft);
    void follow(PauseId id);
    void refreshBar();
    QString sendText() const;
    void reject();
    void send();

    Desk &m_desk;
    QAction *m_send;
    QAction *m_reject;
    QToolButton *m_rejectButton;
    Label *m_status = new Label(Type::Secondary, Color::Muted, {}, Label::Overflow::Wrap);
    PauseSheet *m_sheet = nullptr;
    double m_deadline = 0; ///< The next one, when the sheet was built.
    std::map<PauseId, Draft> m_drafts;
    QTimer m_guard;
};

} // namespace sightglass
