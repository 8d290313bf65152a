#include "ui/debugger/debugger_view.h"

#include "core/workspace/workspace.h"
#include "ui/debugger/debugger_page.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/notices.h"

namespace sightglass {

DebuggerView::DebuggerView(Workspace &workspace)
    : m_workspace(workspace)
    , m_empty(new EmptyState)
{
    m_empty->present(Icon::Activity, Color::Faint, tr("Nothing to debug yet"),
                     tr("Open a thread in the chat, or drop a recording or a capture here."));
    setLayout(column({}, {m_empty}));
    connect(&workspace, &Workspace::threadAboutToClose, this, [this](const ThreadSession *thread) {
        if (thread == m_thread)
            setThread(nullptr);
    });
}

void DebuggerView::setThread(ThreadSession *thread)
{
    if (std::exchange(m_thread, thread) == thread)
        return;
    delete std::exchange(m_page, nullptr);
    m_empty->show();
    if (isVisible())
        ensurePage();
}

void DebuggerView::showEvent(QShowEvent *)
{
    ensurePage();
}

void DebuggerView::ensurePage()
{
    if (!m_thread)
        return;
    if (!m_page) {
        m_page = new DebuggerPage(*m_thread, *m_priceBook);
        connect(m_page, &DebuggerPage::rowRequested, this, &DebuggerView::rowRequested);
        connect(m_page, &DebuggerPage::settingsEdited, this,
                [this](const Json &settings) { m_workspace.setSettings(m_thread->key(), settings); });
        m_empty->hide();
        layout()->addWidget(m_page);
        m_page->show();
    }
    m_page->setFocus();
}

} // namespace sightglass
