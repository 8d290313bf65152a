#include "ui/compare/compare_view.h"

#include "core/threads/thread_session.h"
#include "ui/compare/compare_page.h"
#include "ui/widgets/layout.h"

namespace sightglass {

CompareView::CompareView(Workspace &workspace)
    : m_workspace(workspace)
{
    setLayout(column({}, {}));
    // Its bar must not keep the window from being small.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
}

void CompareView::setThread(ThreadSession *thread)
{
    if (m_thread)
        m_thread->disconnect(this);
    m_thread = thread;
    if (thread)
        connect(thread, &ThreadSession::statusChanged, this, &CompareView::follow);
    follow();
}

void CompareView::noteRerun(qint64 original, qint64 rerun, const QStringList &notes)
{
    m_originals[rerun] = {original, notes};
    m_presented.reset();
    follow();
}

bool CompareView::isWorking() const
{
    return m_page && m_page->isWorking();
}

void CompareView::showEvent(QShowEvent *)
{
    if (!m_page) {
        m_page = new ComparePage(m_workspace);
        layout()->addWidget(m_page);
        m_page->show();
    }
    m_page->setFocus();
    follow();
}

void CompareView::follow()
{
    if (!isVisible() || !m_page || !m_thread || m_thread->status() == ThreadStatus::Loading)
        return;
    const std::tuple now(m_thread->key(), m_thread->summary().run.number, m_thread->summary().isRunning());
    if (std::exchange(m_presented, now) == now)
        return;
    if (const auto original = m_originals.find(m_thread->key()); original != m_originals.end())
        m_page->presentRerun(original->key, m_thread->key(), std::exchange(original->notes, {}).join('\n'));
    else
        m_page->present(m_thread->key());
}

} // namespace sightglass
