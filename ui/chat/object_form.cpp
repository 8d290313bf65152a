#include "ui/chat/object_form.h"

#include "ui/requests/value_editor.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QEvent>
#include <QScrollArea>

namespace sightglass {
namespace {

/// As tall as what it holds, up to a height that leaves room for the conversation.
class FittingArea : public QScrollArea
{
public:
    FittingArea()
    {
        setWidgetResizable(true);
        setFrameShape(NoFrame);
        setFocusPolicy(Qt::NoFocus);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
        viewport()->setAutoFillBackground(false);
    }

    QSize sizeHint() const override
    {
        constexpr int tallest = 280;
        return {0, std::min(widget() ? widget()->sizeHint().height() : 0, theme().px(tallest))};
    }
    QSize minimumSizeHint() const override { return {0, sizeHint().height() / 2}; }

protected:
    bool eventFilter(QObject *watched, QEvent *event) override
    {
        if (event->type() == QEvent::LayoutRequest)
            updateGeometry();
        return QScrollArea::eventFilter(watched, event);
    }
};

} // namespace

ObjectForm::ObjectForm(const QString &title, QWidget *button)
    : m_title(title)
    , m_heading(row({8}, {Grow{new Label(Type::InterfaceMedium, Color::Text, title)}, button}))
    , m_area(new FittingArea)
{
    setAccessibleName(title);
    setLayout(column({8, {4, 0, 0, 4}}, {m_heading, m_area}));
    hide();
}

void ObjectForm::setValue(const Json &value)
{
    const bool hadFocus = isAncestorOf(window()->focusWidget());
    const EditedField field{.schema = JsonSchema(m_schema), .value = value, .name = m_title};
    setFocusProxy(nullptr);
    // The editor that owns the switcher goes with it.
    delete std::exchange(m_switcher, nullptr);
    m_isEdited = false;
    const auto adopt = [this]<typename Editor>(Editor *editor) {
        m_read = [editor] { return editor->value(); };
        connect(editor, &Editor::edited, this, [this] { m_isEdited = true; });
        m_area->setWidget(editor);
        editor->setAutoFillBackground(false);
        editor->show();
    };
    if (m_schema.exists()) {
        auto *editor = new ValueEditor(field);
        m_switcher = editor->switcher();
        m_heading->insertWidget(1, m_switcher);
        m_switcher->show();
        adopt(editor);
    } else {
        adopt(makeJsonEditor(field));
    }
    m_area->updateGeometry();
    setFocusProxy(m_area->widget());
    if (hadFocus)
        setFocus();
}

void ObjectForm::setSchema(const Json &schema)
{
    if (std::exchange(m_schema, schema) == schema || !m_read || m_isEdited)
        return;
    if (const Result<Json> shown = value())
        setValue(*shown);
}

Result<Json> ObjectForm::value() const
{
    Result<Json> read = m_read ? m_read() : Json();
    if (!read || read->isObject())
        return read;
    if (!read->exists())
        return Json::object();
    return Error{tr("%1 must be a JSON object, such as {\"name\": \"value\"}.").arg(m_title).toStdString()};
}

} // namespace sightglass
