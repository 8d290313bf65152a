#include "ui/shell/loading_bar.h"

#include "core/workspace/workspace.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/labels.h"

#include <QProgressBar>

namespace sightglass {

LoadingBar::LoadingBar(Workspace &workspace)
    : Pane(Color::Chrome, Qt::TopEdge)
    , m_name(new Label(Type::Secondary, Color::Muted))
    , m_progress(new QProgressBar)
{
    QAction *cancel = makeAction(this, tr("Cancel loading"));
    connect(cancel, &QAction::triggered, this, [this, &workspace] {
        if (isLoading())
            workspace.closeThread(m_thread);
    });
    m_progress->setTextVisible(false);
    setZoomedHeight(m_progress, 6);
    setLayout(row({12, {16, 4, 8, 4}}, {m_name, Grow{m_progress}, textButton(cancel, ButtonKind::Quiet)}));
    m_patience.setSingleShot(true);
    m_patience.setInterval(std::chrono::milliseconds(300));
    connect(&m_patience, &QTimer::timeout, this, [this] { setVisible(isLoading()); });
    hide();
}

void LoadingBar::setThread(ThreadSession *thread)
{
    if (m_thread)
        m_thread->disconnect(this);
    m_thread = thread;
    if (thread)
        connect(thread, &ThreadSession::statusChanged, this, &LoadingBar::refresh);
    refresh();
}

bool LoadingBar::isLoading() const
{
    return m_thread && !m_thread->connection() && m_thread->isBusy();
}

void LoadingBar::refresh()
{
    if (!isLoading()) {
        m_patience.stop();
        return hide();
    }
    m_name->setText(tr("Loading %1").arg(m_thread->title()));
    m_progress->setValue(qRound(m_thread->loadedShare() * m_progress->maximum()));
    if (isHidden() && !m_patience.isActive())
        m_patience.start();
}

} // namespace sightglass
