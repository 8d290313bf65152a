#include "ui/shell/retention.h"

#include "core/workspace/workspace.h"
#include "ui/shell/preferences.h"
#include "ui/theme/wording.h"
#include "ui/widgets/confirmation.h"

#include <QActionGroup>
#include <QDateTime>
#include <QTimer>
#include <QWidget>

namespace sightglass {

Retention::Retention(Workspace &workspace, Preferences &preferences, QWidget *window)
    : QObject(window)
    , m_workspace(workspace)
    , m_preferences(preferences)
    , m_window(window)
    , m_choices(new QActionGroup(this))
{
    for (const auto &[text, days] : {std::pair(tr("Forever"), 0), std::pair(tr("For a year"), 365),
                                     std::pair(tr("For 90 days"), 90), std::pair(tr("For 30 days"), 30)}) {
        QAction *choice = m_choices->addAction(text);
        choice->setStatusTip(tr("Keep unused threads: %1").arg(text));
        choice->setCheckable(true);
        choice->setData(days);
    }
    connect(m_choices, &QActionGroup::triggered, this,
            [this](QAction *choice) { choose(choice->data().toInt()); });
    markChoice();

    auto *hourly = new QTimer(this);
    connect(hourly, &QTimer::timeout, this, &Retention::enforce);
    hourly->start(std::chrono::hours(1));
    enforce();
}

QList<QAction *> Retention::choices() const
{
    return m_choices->actions();
}

QList<ThreadKey> Retention::expiredAfter(int days) const
{
    if (days == 0)
        return {};
    QList<ThreadKey> keys = m_workspace.threadIndex().unusedSince(
        QDateTime::currentDateTimeUtc().addDays(-days).toMSecsSinceEpoch());
    for (const ThreadSession *open : m_workspace.threads())
        keys.removeOne(open->key());
    return keys;
}

void Retention::choose(int days)
{
    const auto adopt = [this, days](bool erasesDecisions) {
        m_preferences.setRetentionDays(days);
        m_preferences.setRetentionErasesDecisions(erasesDecisions);
        markChoice();
        enforce();
    };
    const qsizetype count = expiredAfter(days).size();
    if (count == 0) {
        adopt(m_preferences.retentionErasesDecisions());
        return;
    }
    markChoice();
    confirmDestruction(
        m_window,
        {.question = tr("Delete %1 now?").arg(countText(count, Noun::Thread)),
         .consequence =
             tr("From now on, a thread is deleted for good once it has gone unused for %1. Pinned "
                "threads and those that wait for an answer stay, and so do decisions in the approval log.")
                 .arg(countText(days, Noun::Day)),
         .verb = tr("Delete"),
         .option = tr("Erase what their decisions asked and answered")},
        adopt);
}

void Retention::markChoice()
{
    for (QAction *choice : choices())
        choice->setChecked(choice->data() == m_preferences.retentionDays());
}

void Retention::enforce()
{
    for (const ThreadKey key : expiredAfter(m_preferences.retentionDays()))
        m_workspace.deleteThread(key, m_preferences.retentionErasesDecisions()
                                          ? Workspace::Decisions::EraseContent
                                          : Workspace::Decisions::Keep);
}

} // namespace sightglass
