#include "ui/transcript/transcript_view.h"

#include "core/surfaces/action.h"
#include "ui/models/transcript_model.h"
#include "ui/transcript/accessibility.h"
#include "ui/transcript/approval_forms.h"
#include "ui/transcript/code_saving.h"
#include "ui/transcript/jump_button.h"
#include "ui/transcript/keyboard.h"
#include "ui/transcript/matches.h"
#include "ui/transcript/pointer.h"
#include "ui/transcript/row_menu.h"
#include "ui/transcript/scene.h"
#include "ui/transcript/scene_painter.h"
#include "ui/transcript/surface_views.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace sightglass {

TranscriptView::TranscriptView(TranscriptModel *model, QWidget *parent)
    : QAbstractScrollArea(parent)
    , m_scene(std::make_unique<Scene>(*model, this))
    , m_forms(std::make_unique<ApprovalForms>(*m_scene, *viewport()))
    , m_surfaces(std::make_unique<SurfaceViews>(*m_scene, *viewport()))
    , m_jumpButton(new JumpButton(viewport()))
{
    // Not among the initializers, because viewportEvent() is called while it is being made.
    m_pointer = std::make_unique<Pointer>(*m_scene, *viewport());
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    makeAccessible(*this, *m_scene);

    m_layoutTimer.setSingleShot(true);
    m_animationTimer.setInterval(animationInterval);
    connect(&m_layoutTimer, &QTimer::timeout, m_scene.get(), &Scene::ensureLayout);
    connect(&m_animationTimer, &QTimer::timeout, this, [this] {
        m_scene->ensureLayout();
        viewport()->update(animatedRegion(*m_scene));
    });
    connect(m_scene.get(), &Scene::invalidated, this, &TranscriptView::scheduleLayout);
    connect(m_scene.get(), &Scene::laidOut, this, &TranscriptView::showLayout);
    passOnCommands();
    connect(m_forms.get(), &ApprovalForms::answered, this, &TranscriptView::answered);
    connect(m_forms.get(), &ApprovalForms::reviewRequested, this, &TranscriptView::reviewRequested);
    connect(m_forms.get(), &ApprovalForms::draftsChanged, this, &TranscriptView::answerDraftsChanged);
    connect(m_surfaces.get(), &SurfaceViews::edited, this, &TranscriptView::surfaceEdited);
    connect(m_surfaces.get(), &SurfaceViews::actionGiven, this, &TranscriptView::actionGiven);
    connect(m_jumpButton, &JumpButton::clicked, this, &TranscriptView::jumpToLatest);
    followTheme(this, [this] { m_scene->setViewport(width(), viewport()->size()); });
}

TranscriptView::~TranscriptView() = default;

void TranscriptView::setReadOnly(bool readOnly)
{
    m_scene->outline().settings().readOnly = readOnly;
    m_scene->invalidate();
}

void TranscriptView::setFoldsIntermediateText(bool folds)
{
    m_scene->outline().settings().foldsIntermediateText = folds;
    m_scene->invalidate();
}

void TranscriptView::setThinking(const QString &text)
{
    if (std::exchange(m_scene->outline().settings().thinkingText, text) != text)
        m_scene->invalidate();
}

void TranscriptView::setOffersReruns(bool offers)
{
    if (std::exchange(m_scene->outline().settings().offersReruns, offers) != offers)
        m_scene->invalidate();
}

void TranscriptView::setOpensAgents(bool opens)
{
    m_scene->outline().settings().opensAgents = opens;
    m_scene->invalidate();
}

void TranscriptView::setRetryContinues(bool continues)
{
    if (std::exchange(m_scene->outline().settings().retryContinues, continues) != continues)
        m_scene->invalidate();
}

void TranscriptView::setRetryWait(std::chrono::seconds wait)
{
    if (std::exchange(m_scene->outline().settings().retryWait, wait) != wait)
        m_scene->invalidate();
}

void TranscriptView::setLoadsImages(bool loads)
{
    m_surfaces->setLoadsImages(loads);
}

void TranscriptView::setEditedRow(RowId id)
{
    m_scene->outline().settings().editedRow = id;
    m_scene->invalidate();
}

void TranscriptView::setHeldAnswers(std::vector<Answer> answers)
{
    m_forms->setHeldAnswers(std::move(answers));
}

void TranscriptView::setRuleNotes(std::map<RowId, RuleNote> notes)
{
    m_scene->outline().settings().ruleNotes = std::move(notes);
    m_scene->invalidate();
}

void TranscriptView::showAnswerError(const std::string &questionId, const QString &text)
{
    m_forms->showError(questionId, text);
}

QMap<RowId, QString> TranscriptView::answerDrafts() const
{
    return m_forms->drafts();
}

void TranscriptView::restoreAnswerDrafts(const QMap<RowId, QString> &drafts)
{
    m_forms->restoreDrafts(drafts);
}

void TranscriptView::jumpToLatest()
{
    m_scene->geometry().follow();
    m_scene->invalidate();
}

std::optional<ReadingPlace> TranscriptView::readingPlace() const
{
    return m_scene->geometry().readingPlace();
}

void TranscriptView::scrollTo(const ReadingPlace &place)
{
    m_scene->geometry().scrollTo(place);
    m_scene->invalidate();
}

void TranscriptView::showMatch(const RowMatch &match, const QString &text)
{
    selectMatch(*m_scene, match, text);
}

void TranscriptView::copyTurn()
{
    m_scene->copyTurn(m_scene->currentRow());
}

bool TranscriptView::viewportEvent(QEvent *event)
{
    if (event->type() == QEvent::MouseButtonPress)
        m_showsFocus = false;
    return (m_pointer && m_pointer->handle(*event)) || QAbstractScrollArea::viewportEvent(event);
}

void TranscriptView::paintEvent(QPaintEvent *event)
{
    m_scene->ensureLayout();
    QPainter painter(viewport());
    paintScene(painter, *m_scene, m_pointer->paintState(event->rect()),
               hasFocus() && m_showsFocus ? FocusRing::Shown : FocusRing::Hidden);
}

void TranscriptView::resizeEvent(QResizeEvent *)
{
    m_scene->setViewport(width(), viewport()->size());
    m_scene->ensureLayout();
}

void TranscriptView::keyPressEvent(QKeyEvent *event)
{
    // Keys that a form's field or button leaves alone must not move the rows.
    if (focusWidget() && focusWidget() != this && isAncestorOf(focusWidget()))
        event->ignore();
    else if (handleKey(*m_scene, *event))
        m_showsFocus = m_showsFocus || m_scene->selection().isEmpty();
    else
        QAbstractScrollArea::keyPressEvent(event);
}

/// The menu key. The mouse's menu comes through the viewport.
void TranscriptView::contextMenuEvent(QContextMenuEvent *event)
{
    showRowMenu(*m_scene, m_scene->currentRow(), {}, this, event->globalPos());
}

void TranscriptView::focusInEvent(QFocusEvent *event)
{
    if (event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason) {
        m_showsFocus = true;
        if (!m_scene->placementOf(m_scene->currentRow()) && !m_scene->placements().empty())
            m_scene->setCurrentRow(m_scene->placements().back().id);
    }
    viewport()->update();
}

void TranscriptView::focusOutEvent(QFocusEvent *)
{
    viewport()->update();
}

void TranscriptView::showEvent(QShowEvent *)
{
    m_scene->invalidate();
    m_scene->ensureLayout();
}

void TranscriptView::hideEvent(QHideEvent *)
{
    m_layoutTimer.stop();
    m_animationTimer.stop();
    // Each open thread has a view, and laid-out text takes a hundred times the room of its bytes.
    m_scene->geometry().discardItems();
    m_scene->invalidate();
}

void TranscriptView::scrollContentsBy(int, int dy)
{
    if (m_isSettingScrollBar)
        return;
    const QScrollBar &bar = *verticalScrollBar();
    Geometry &geometry = m_scene->geometry();
    if (bar.value() == bar.maximum())
        geometry.follow();
    else if (bar.value() == 0 || std::abs(dy) > 2 * viewport()->height())
        geometry.scrollTo(bar.value());
    else
        geometry.scrollBy(-dy);
    m_scene->invalidate();
}

void TranscriptView::passOnCommands()
{
    using Action = Hotspot::Action;
    connect(m_scene.get(), &Scene::eventsRequested, this, &TranscriptView::eventsRequested);
    connect(m_scene.get(), &Scene::saveRequested, this, [this](const Block &code) { saveCode(this, code); });
    connect(m_scene.get(), &Scene::commandGiven, this, [this](RowId id, Action action) {
        const TranscriptModel &model = m_scene->model();
        const size_t attempt = model.rowAt(model.indexOf(id)).attempt->number;
        if (action == Action::Retry)
            emit retryRequested();
        else if (action == Action::Reload)
            emit reloadRequested();
        else if (action == Action::OpenAgent)
            emit agentRequested(id);
        else if (action == Action::Edit)
            emit editRequested(id);
        else if (action == Action::Regenerate)
            emit regenerateRequested(id);
        else if (action == Action::Fork)
            emit forkRequested(id);
        else
            emit attemptRequested(id, action == Action::NextAttempt ? attempt + 1 : attempt - 1);
    });
}

void TranscriptView::scheduleLayout()
{
    if (!isVisible())
        return;
    m_layoutTimer.start();
    viewport()->update();
}

void TranscriptView::showLayout()
{
    const Geometry &geometry = m_scene->geometry();
    const QScopedValueRollback settingScrollBar(m_isSettingScrollBar, true);
    QScrollBar &bar = *verticalScrollBar();
    bar.setSingleStep(theme().lineHeight(Type::Prose));
    bar.setPageStep(std::max(viewport()->height() - 2 * bar.singleStep(), bar.singleStep()));
    bar.setRange(0, geometry.maxScrollY());
    bar.setValue(geometry.scrollY());

    m_jumpButton->floatOver(geometry.column());
    m_jumpButton->setVisible(geometry.scrollY() < geometry.maxScrollY());
    if (!isVisible() || animatedRegion(*m_scene).isEmpty())
        m_animationTimer.stop();
    else if (!m_animationTimer.isActive())
        m_animationTimer.start();
}

} // namespace sightglass
