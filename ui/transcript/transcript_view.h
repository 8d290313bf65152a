#pragma once

#include "ui/requests/review.h"
#include "ui/transcript/matches.h"
#include "ui/transcript/reading_place.h"
#include "ui/transcript/rule_note.h"

#include <QAbstractScrollArea>
#include <QMap>
#include <QTimer>

#include <map>
#include <memory>

namespace sightglass {

class ApprovalForms;
class JumpButton;
class Pointer;
class Scene;
class SurfaceViews;
class TranscriptModel;
namespace a2ui {
struct Action;
}

/// Shows a conversation in a centred column, laying out only the rows that are on screen.
class TranscriptView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    /// `model` must outlive the view.
    explicit TranscriptView(TranscriptModel *model, QWidget *parent = nullptr);
    ~TranscriptView() override;

    /// Takes away every control that would speak to the agent.
    void setReadOnly(bool readOnly);
    /// Whether text that was said on the way to a tool call starts out as a single line.
    void setFoldsIntermediateText(bool folds);
    /// The words of the thinking badge at the tail; with none there is no badge.
    void setThinking(const QString &text);
    /// Whether a call that started a subagent offers to open it.
    void setOpensAgents(bool opens);
    /// Whether a turn can be edited, regenerated or forked.
    void setOffersReruns(bool offers);
    /// Whether the button on a failure goes on from where the run stopped, instead of starting it again.
    void setRetryContinues(bool continues);
    /// While there is a wait, the time that is left stands in the place of that button.
    void setRetryWait(std::chrono::seconds wait);
    /// Whether the remote images of surfaces are fetched without a click.
    void setLoadsImages(bool loads);
    /// Marks the message whose text is in the composer, and holds the turns still meanwhile. 0 is none.
    void setEditedRow(RowId id);
    /// Answers that were given, and wait for the other questions of their pause.
    void setHeldAnswers(std::vector<Answer> answers);
    void setRuleNotes(std::map<RowId, RuleNote> notes);
    /// Says on the question's card why its answer was not sent, and lets it be answered again.
    void showAnswerError(const std::string &questionId, const QString &text);
    /// What has been typed or chosen on the cards that still wait.
    QMap<RowId, QString> answerDrafts() const;
    void restoreAnswerDrafts(const QMap<RowId, QString> &drafts);

    /// Goes to the end and follows it from there.
    void jumpToLatest();
    /// Nothing while it follows the end.
    std::optional<ReadingPlace> readingPlace() const;
    void scrollTo(const ReadingPlace &place);
    /// Unfolds the row, and selects and scrolls to that occurrence of `text` in it, counted from 0.
    /// With no such row, it selects nothing.
    void showMatch(const RowMatch &match, const QString &text);
    /// The turn of the row that the keyboard is on, or else the last.
    void copyTurn();

signals:
    void answered(const sightglass::Answer &answer);
    void answerDraftsChanged();
    void reviewRequested(const sightglass::Review &review);
    void surfaceEdited(sightglass::RowId id, const std::string &path, const sightglass::Json &value);
    void actionGiven(const sightglass::a2ui::Action &action);
    void retryRequested();
    void reloadRequested();
    void eventsRequested(sightglass::RowId id);
    void agentRequested(sightglass::RowId call);
    void editRequested(sightglass::RowId id);
    void regenerateRequested(sightglass::RowId id);
    void forkRequested(sightglass::RowId checkpoint);
    /// `number` counts from 1.
    void attemptRequested(sightglass::RowId id, size_t number);

protected:
    bool viewportEvent(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    void focusInEvent(QFocusEvent *event) override;
    void focusOutEvent(QFocusEvent *event) override;
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    void passOnCommands();
    void scheduleLayout();
    void showLayout();

    std::unique_ptr<Scene> m_scene;
    std::unique_ptr<Pointer> m_pointer;
    std::unique_ptr<ApprovalForms> m_forms;
    std::unique_ptr<SurfaceViews> m_surfaces;
    JumpButton *m_jumpButton;
    QTimer m_layoutTimer{this};
    QTimer m_animationTimer{this};
    bool m_isSettingScrollBar = false;
    bool m_showsFocus = false; ///< Only once the keyboard is in use.
};

} // namespace sightglass
