#pragma once

#include "core/transcript/row.h"
#include "ui/requests/review.h"

#include <QMap>
#include <QTimer>

#include <map>

class QWidget;

namespace sightglass {

class ApprovalForm;
class DecisionGuard;
class Scene;
struct Placement;

/// Gives a form to each approval card on screen that can be answered.
class ApprovalForms : public QObject
{
    Q_OBJECT

public:
    ApprovalForms(Scene &scene, QWidget &viewport);

    void setHeldAnswers(std::vector<Answer> answers);
    void showError(const std::string &questionId, const QString &text);
    /// What has been typed or chosen on the cards that still wait.
    QMap<RowId, QString> drafts() const;
    void restoreDrafts(const QMap<RowId, QString> &drafts);

signals:
    void draftsChanged();
    void answered(const sightglass::Answer &answer);
    void reviewRequested(const sightglass::Review &review);

private:
    void arrange();
    void place(const Placement &row);
    ApprovalForm &formFor(RowId id);
    void discard(ApprovalForm &form);
    void send(RowId id, Answer::Kind kind, const QString &text);
    const Question *openQuestion(RowId id) const;
    RowId rowAsking(const std::string &questionId) const;
    void watchExpiry(const Question &question);

    Scene &m_scene;
    QWidget &m_viewport;
    DecisionGuard *m_guard; ///< One for all, since an answer to one card moves the others.
    std::map<RowId, ApprovalForm *> m_forms;
    QTimer m_expiry;
};

} // namespace sightglass
