#pragma once

#include <QKeyEvent>

namespace sightglass {

/// Whether the key would put a character into a text field.
inline bool isTyped(const QKeyEvent &event)
{
    return !event.text().isEmpty() && event.text().front().isPrint()
        && !(event.modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier));
}

} // namespace sightglass
