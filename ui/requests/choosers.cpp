#include "ui/requests/choosers.h"

#include "ui/theme/button_kind.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/typing.h"

#include <QButtonGroup>
#include <QToolButton>

namespace sightglass {

Segments::Segments()
    : m_buttons(new QButtonGroup(this))
{
    setLayout(row({2}, {}));
    connect(m_buttons, &QButtonGroup::idClicked, this, &Segments::chosen);
    connect(m_buttons, &QButtonGroup::idClicked, this, &Segments::clicked);
}

void Segments::add(int id, const QString &text)
{
    auto *button = new QToolButton;
    button->setText(text);
    button->setCheckable(true);
    button->setChecked(count() == 0);
    button->setFocusPolicy(Qt::TabFocus);
    setButtonKind(button, ButtonKind::Quiet);
    m_buttons->addButton(button, id);
    layout()->addWidget(button);
    // Arrow keys move within a group of buttons, and change which is down without a click.
    connect(button, &QToolButton::toggled, this, [this, button, id](bool isDown) {
        if (isDown && button->hasFocus())
            emit chosen(id);
    });
}

int Segments::current() const
{
    return m_buttons->checkedId();
}

void Segments::setCurrent(int id)
{
    if (QAbstractButton *button = m_buttons->button(id))
        button->setChecked(true);
}

int Segments::count() const
{
    return int(m_buttons->buttons().size());
}

Dropdown::Dropdown()
{
    setFocusPolicy(Qt::StrongFocus);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(10);
}

void Dropdown::keyPressEvent(QKeyEvent *event)
{
    if (isTyped(*event) && event->key() != Qt::Key_Space)
        event->ignore();
    else
        QComboBox::keyPressEvent(event);
}

void Dropdown::wheelEvent(QWheelEvent *event)
{
    event->ignore();
}

} // namespace sightglass
