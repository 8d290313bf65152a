#include "ui/chat/attachment_bar.h"

#include "ui/widgets/buttons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QLocale>
#include <QPainter>

namespace sightglass {
namespace {

class Chip : public QWidget
{
public:
    Chip(const Attachment &attachment, QAction *remove)
    {
        const Icon icon = attachment.mimeType.startsWith("image/") ? Icon::Image : Icon::File;
        const QString size =
            locale().formattedDataSize(attachment.bytes.size(), 0, QLocale::DataSizeSIFormat);
        setLayout(row({6, {8, 0, 0, 0}}, {new IconLabel(themedIcon(icon), 14),
                                          Grow{new Label(Type::Secondary, Color::Text, attachment.fileName)},
                                          new Label(Type::Caption, Color::Faint, size), iconButton(remove)}));
        followTheme(this, [this] { setMaximumWidth(theme().px(220)); });
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        paintBox(painter, rect(), metrics::controlRadius, theme().color(Color::Hover));
    }
};

} // namespace

AttachmentBar::AttachmentBar()
{
    setLayout(column({}, {}));
    hide();
}

Result<> AttachmentBar::add(Attachment attachment)
{
    if (m_attachments.size() == mostAttachments)
        return Error{tr("A message can carry at most %1 files.").arg(mostAttachments).toStdString()};
    m_attachments.append(std::move(attachment));
    rebuild();
    return {};
}

void AttachmentBar::clear()
{
    m_attachments.clear();
    rebuild();
}

void AttachmentBar::rebuild()
{
    constexpr int chipsInALine = 3;
    if (m_chips) {
        // One of its buttons may be in the middle of its click.
        m_chips->hide();
        m_chips->deleteLater();
    }
    QBoxLayout *lines = column({6, {4, 2, 4, 2}}, {});
    m_chips = widgetOf(lines);
    QBoxLayout *line = nullptr;
    for (int index = 0; index < m_attachments.size(); ++index) {
        if (index % chipsInALine == 0) {
            line = row({6}, {Stretch{}});
            lines->addLayout(line);
        }
        QAction *remove = makeAction(m_chips, tr("Remove attachment"), {}, Icon::X);
        connect(remove, &QAction::triggered, this, [this, index] {
            m_attachments.removeAt(index);
            rebuild();
        });
        line->insertWidget(index % chipsInALine, new Chip(m_attachments[index], remove));
    }
    layout()->addWidget(m_chips);
    setVisible(!m_attachments.isEmpty());
    emit changed();
}

} // namespace sightglass
