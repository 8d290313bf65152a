#pragma once

#include <QKeySequence>

namespace sightglass {

/// As the platform writes it: "Ctrl+E", or "⌘E" on macOS. Both keys that enter are called Enter.
inline QString keyName(const QKeySequence &keys)
{
    return keys.toString(QKeySequence::NativeText).replace("Return", "Enter");
}

/// As a button shows it: "Ctrl E".
inline QString keyHint(const QKeySequence &keys)
{
    return keyName(keys).replace('+', ' ');
}

} // namespace sightglass
