#include "ui/chat/recipient_box.h"

#include "core/threads/thread_session.h"
#include "ui/widgets/layout.h"

namespace sightglass {

RecipientBox::RecipientBox(const ThreadSession &thread)
    : m_thread(thread)
{
    constexpr int usualName = 12;
    setAccessibleName(tr("Recipient"));
    setToolTip(tr("Whom the message goes to"));
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(usualName);
    setZoomedHeight(this, metrics::controlHeight);
    connect(&thread, &ThreadSession::statusChanged, this, &RecipientBox::refresh);
    hide();
}

void RecipientBox::refresh()
{
    if (std::exchange(m_offered, m_thread.summary().recipients) == m_offered)
        return;
    QStringList names;
    for (const std::string &name : m_offered)
        names.append(QString::fromStdString(name));
    // One that has gone stays chosen, or a message that is half typed would go to someone else.
    const QString chosen = currentText();
    if (!chosen.isEmpty() && !names.contains(chosen))
        names.append(chosen);
    {
        const QSignalBlocker unheard(this);
        clear();
        addItems(names);
        setCurrentText(chosen);
    }
    if (currentText() != chosen)
        emit currentTextChanged(currentText());
    setVisible(count() > 0);
}

} // namespace sightglass
