#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace sightglass {

struct Destruction {
    QString question;
    QString consequence;
    QString verb;
    QString refusal; ///< In place of "Cancel".
    QString option; ///< The text of a check box, if there is more that could go.
    QString alternative; ///< The text of a third button, if there is a way that loses nothing.
    std::function<void()> chooseAlternative;
};

/// Asks before something is destroyed, without blocking. Enter and Escape both decline.
void confirmDestruction(QWidget *parent, const Destruction &destruction,
                        std::function<void(bool withOption)> destroy);
void confirmDestruction(QWidget *parent, const QString &question, const QString &consequence,
                        const QString &verb, std::function<void()> destroy);

} // namespace sightglass
