#include "ui/requests/text_labels.h"

#include "core/approvals/visible_text.h"
#include "core/json/text.h"

namespace sightglass {

Label *paragraph(const QString &text, Type type, Color color)
{
    auto *label = new Label(type, color, text, Label::Overflow::Wrap);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setFocusPolicy(Qt::NoFocus);
    return label;
}

QString lineOf(std::string_view text)
{
    constexpr size_t longest = 200;
    return visibleText(abbreviated(trimmed(text), longest)).simplified();
}

} // namespace sightglass
