#pragma once

#include "ui/theme/button_kind.h"
#include "ui/theme/icons.h"

#include <QAction>
#include <QToolButton>

#include <optional>

namespace sightglass {

/// A command with its key, which its tooltip names. Holding the key down does not repeat it.
QAction *makeAction(QObject *parent, const QString &text, const QKeySequence &keys = {},
                    std::optional<Icon> icon = {});

/// The action's key as a button shows it: "Ctrl N".
QString keysText(const QAction *action);

/// A button that shows the action's icon and text.
QToolButton *textButton(QAction *action, ButtonKind kind);

/// A quiet button that shows only the action's icon.
QToolButton *iconButton(QAction *action);

} // namespace sightglass
