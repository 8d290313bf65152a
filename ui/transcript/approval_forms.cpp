#include "ui/transcript/approval_forms.h"

#include "ui/models/transcript_model.h"
#include "ui/requests/decision_guard.h"
#include "ui/transcript/approval_form.h"
#include "ui/transcript/scene.h"

#include <QApplication>
#include <QDateTime>
#include <QLayout>

namespace sightglass {

ApprovalForms::ApprovalForms(Scene &scene, QWidget &viewport)
    : m_scene(scene)
    , m_viewport(viewport)
    , m_guard(new DecisionGuard(&viewport))
{
    connect(m_guard, &DecisionGuard::armedChanged, &scene, &Scene::invalidate);
    m_expiry.setSingleShot(true);
    connect(&m_expiry, &QTimer::timeout, &scene, &Scene::invalidate);
    connect(&scene, &Scene::laidOut, this, &ApprovalForms::arrange);
}

void ApprovalForms::setHeldAnswers(std::vector<Answer> answers)
{
    // Once an answer is held, that is what locks its card, for as long as it stays held.
    for (const Answer &answer : answers) {
        if (const RowId id = rowAsking(answer.questionId))
            m_scene.outline().stateOf(id).isSending = false;
    }
    m_scene.outline().settings().heldAnswers = std::move(answers);
    m_scene.invalidate();
}

void ApprovalForms::showError(const std::string &questionId, const QString &text)
{
    if (const RowId id = rowAsking(questionId)) {
        RowState &state = m_scene.outline().stateOf(id);
        state.answerError = text;
        state.isSending = false;
        m_scene.invalidate();
    }
}

QMap<RowId, QString> ApprovalForms::drafts() const
{
    QMap<RowId, QString> drafts;
    for (const auto &[id, state] : m_scene.outline().states()) {
        // A row that is not there may be yet to come, while the thread is being restored.
        if (!state.draft.isEmpty() && (openQuestion(id) || m_scene.model().indexOf(id) < 0))
            drafts[id] = state.draft;
    }
    return drafts;
}

void ApprovalForms::restoreDrafts(const QMap<RowId, QString> &drafts)
{
    for (const auto &[id, draft] : drafts.asKeyValueRange()) {
        m_scene.outline().stateOf(id).draft = draft;
        if (const auto stale = m_forms.extract(id))
            discard(*stale.mapped());
    }
    m_scene.invalidate();
}

void ApprovalForms::arrange()
{
    m_expiry.stop();
    const std::vector<Placement> &rows = m_scene.geometry().placements();
    for (const Placement &row : rows) {
        if (row.item->wantsForm())
            place(row);
    }
    std::erase_if(m_forms, [&](const auto &entry) {
        const auto [id, form] = entry;
        const auto row = std::ranges::find(rows, id, &Placement::id);
        if (row != rows.end() && row->item->wantsForm())
            return false;
        const bool hasFocus = form->isAncestorOf(QApplication::focusWidget());
        if (hasFocus && openQuestion(id) && row == rows.end()) {
            // Scrolled away while being typed in: out of sight, but still taking the keys.
            form->move(form->x(), -form->height());
            return false;
        }
        discard(*form);
        return true;
    });
}

void ApprovalForms::place(const Placement &row)
{
    const Question &question = *openQuestion(row.id);
    ApprovalForm &form = formFor(row.id);
    const Presentation presentation = m_scene.outline().presentationOf(row.index);
    const Document &request = row.item->body();
    // The card's header and buttons, and the gap under the last row, share the viewport with the request.
    const bool isTooTall = request.height() > m_viewport.height() - px(140);
    const bool isCut = request.isCut() || (isTooTall && !presentation.showsAll);
    using enum ApprovalForm::Obstacle;
    form.present(presentation.expired                                   ? Expired
                 : presentation.ruleNote.kind == RuleNote::Kind::Denied ? Denied
                 : isCut                                                ? NotAllShown
                                                                        : None);
    watchExpiry(question);

    const int width = row.rect.width() - 2;
    const int height = form.hasHeightForWidth() ? form.heightForWidth(width) : form.sizeHint().height();
    if (std::exchange(m_scene.outline().stateOf(row.id).formHeight, height + 1) != height + 1)
        m_scene.invalidate();

    // The form of a card that was unfolded in full waits at the edge of the viewport. On any other it would
    // pass for the card's end, and hide the rest of the request.
    const bool waitsAtEdge = presentation.showsAll && 2 * height <= m_viewport.height();
    const int atFoot = row.rect.bottom() - height;
    const int atEdge = std::max(m_viewport.height() - height, row.rect.top() + px(96));
    form.setGeometry(row.rect.left() + 1, waitsAtEdge ? std::min(atFoot, atEdge) : atFoot, width, height);
    form.show();
}

ApprovalForm &ApprovalForms::formFor(RowId id)
{
    ApprovalForm *&form = m_forms[id];
    const Question &question = *openQuestion(id);
    if (form && form->question() != question)
        discard(*std::exchange(form, nullptr));
    if (!form) {
        m_guard->restart();
        form = new ApprovalForm(question, m_scene.outline().stateOf(id), *m_guard, &m_viewport);
        form->lower();
        connect(form, &ApprovalForm::stateChanged, &m_scene, &Scene::invalidate);
        connect(form, &ApprovalForm::stateChanged, this, &ApprovalForms::draftsChanged);
        connect(form, &ApprovalForm::reviewRequested, this, &ApprovalForms::reviewRequested);
        connect(form, &ApprovalForm::answered, this,
                [this, id](Answer::Kind kind, const QString &text) { send(id, kind, text); });
    }
    return *form;
}

void ApprovalForms::discard(ApprovalForm &form)
{
    if (form.isAncestorOf(QApplication::focusWidget()))
        m_viewport.setFocus();
    form.hide();
    form.deleteLater();
}

void ApprovalForms::send(RowId id, Answer::Kind kind, const QString &text)
{
    const Question *question = openQuestion(id);
    RowState &state = m_scene.outline().stateOf(id);
    if (!question || std::exchange(state.isSending, true))
        return;
    state.answerError.clear();
    m_guard->restart();
    emit answered({question->id, kind, text.toStdString()});
}

const Question *ApprovalForms::openQuestion(RowId id) const
{
    const int index = m_scene.model().indexOf(id);
    if (index < 0 || m_scene.outline().settings().readOnly)
        return nullptr;
    const Row &row = m_scene.model().rowAt(index);
    const auto *approval = row.as<ApprovalRow>();
    return approval && !approval->verdict && row.progress == Progress::Active ? &approval->question : nullptr;
}

/// The latest, since an agent may use an id again.
RowId ApprovalForms::rowAsking(const std::string &questionId) const
{
    for (int index = m_scene.model().rowCount() - 1; index >= 0; --index) {
        const Row &row = m_scene.model().rowAt(index);
        if (const auto *approval = row.as<ApprovalRow>(); approval && approval->question.id == questionId)
            return row.id;
    }
    return 0;
}

void ApprovalForms::watchExpiry(const Question &question)
{
    constexpr double day = 86'400'000;
    const double remaining = std::min(question.expiresAt - double(QDateTime::currentMSecsSinceEpoch()), day);
    if (remaining >= 0 && (!m_expiry.isActive() || remaining < m_expiry.remainingTime()))
        m_expiry.start(int(remaining) + 1);
}

} // namespace sightglass
