#include "ui/chat/link_banner.h"

#include "core/threads/thread_session.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/labels.h"

#include <QPainter>

namespace sightglass {

LinkBanner::LinkBanner(ThreadSession &thread)
    : m_thread(thread)
    , m_sentence(new Label(Type::Interface, Color::Text, {}, Label::Overflow::Wrap))
    , m_reconnect(textButton(makeAction(this, tr("Reconnect now")), ButtonKind::Outlined))
{
    m_sentence->setObjectName("linkStatus");
    setLayout(row({8, {24, 8, 16, 8}},
                  {new IconLabel(themedIcon(Icon::Plug, Color::Warning)), Grow{m_sentence}, m_reconnect}));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    addAction(m_reconnect->defaultAction());
    connect(m_reconnect, &QToolButton::triggered, &thread, &ThreadSession::attach);
    connect(&thread, &ThreadSession::statusChanged, this, &LinkBanner::refresh);
    hide();
}

void LinkBanner::paintEvent(QPaintEvent *)
{
    QPainter(this).fillRect(rect(), theme().tint(Color::Warning));
}

void LinkBanner::refresh()
{
    const LinkStatus &link = m_thread.summary().link;
    m_sentence->setText(QString::fromStdString(link.reason));
    m_reconnect->setVisible(link.state == LinkState::Lost);
    setVisible(m_thread.has(Capability::LastingLink) && !link.reason.empty());
}

} // namespace sightglass
