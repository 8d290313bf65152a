#include "ui/surfaces/field_view.h"

#include "ui/widgets/labels.h"

#include <QFocusEvent>

namespace sightglass {
namespace {

constexpr int gap = 4;

int roomFor(const Label *label, int width)
{
    return label->text().isEmpty() ? 0 : label->heightForWidth(width) + px(gap);
}

} // namespace

FieldView::FieldView(SurfaceContext &surface, QWidget *parent)
    : ComponentView(surface, parent)
    , m_caption(new Label(Type::InterfaceMedium, Color::Muted, {}, Label::Overflow::Wrap))
    , m_messages(new Label(Type::Secondary, Color::Danger, {}, Label::Overflow::Wrap))
{
    m_caption->setParent(this);
    m_messages->setParent(this);
}

const Json &FieldView::value() const
{
    const Json *local = node().boundPath ? nullptr : lookUp(surface().state().localValues, node().key);
    return local ? *local : given("value");
}

void FieldView::enter(const Json &value)
{
    if (node().boundPath)
        surface().enter(node(), value);
    else
        surface().state().localValues[node().key] = value;
    touch();
}

void FieldView::refresh()
{
    refreshControls();
    QStringList messages;
    if (!complaint().isEmpty()) {
        messages << complaint();
    } else {
        for (const std::string &message : node().failedChecks)
            messages << (message.empty() ? tr("This value is not valid.") : toQString(message));
    }
    m_caption->showText(caption());
    m_messages->showText(surface().state().touched.contains(node().key) ? messages.join(u'\n') : QString());
}

int FieldView::measureHeight(int width)
{
    return roomFor(m_caption, width) + controlsHeight(width) + roomFor(m_messages, width);
}

void FieldView::arrange()
{
    const QRect controls(0, roomFor(m_caption, width()), width(), controlsHeight(width()));
    m_caption->setGeometry(0, 0, width(), std::max(controls.top() - px(gap), 0));
    placeControls(controls);
    m_messages->setGeometry(0, controls.bottom() + 1 + px(gap), width(),
                            std::max(roomFor(m_messages, width()) - px(gap), 0));
}

bool FieldView::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::FocusOut) {
        const Qt::FocusReason reason = static_cast<QFocusEvent *>(event)->reason();
        if (reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason
            || reason == Qt::MouseFocusReason)
            QMetaObject::invokeMethod(this, &FieldView::touch, Qt::QueuedConnection);
    }
    return ComponentView::eventFilter(watched, event);
}

void FieldView::touch()
{
    surface().state().touched.insert(node().key);
    refresh();
    update();
    rearrange();
}

} // namespace sightglass
