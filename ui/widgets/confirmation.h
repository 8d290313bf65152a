#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace sightglass {

/// Asks before something is destroyed, without blocking. Enter and Escape both decline.
void confirmDestruction(QWidget *parent, const QString &question, const QString &consequence,
                        const QString &verb, std::function<void()> destroy);

} // namespace sightglass
