#include "ui/theme/theme.h"

#include <QApplication>
#include <QToolTip>
#include <QWidget>

namespace sightglass {
namespace {

class CurrentTheme : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    Theme value;

signals:
    void changed();
};

CurrentTheme &current()
{
    // A child of the application, because fonts must not outlive the font database.
    static QPointer<CurrentTheme> instance;
    if (!instance)
        instance = new CurrentTheme(QCoreApplication::instance());
    return *instance;
}

} // namespace

const Theme &theme()
{
    return current().value;
}

void setTheme(const Theme &next)
{
    current().value = next;
    QApplication::setPalette(next.palette());
    QApplication::setFont(next.font(Type::Interface));
    QToolTip::setPalette(next.palette());
    QToolTip::setFont(next.font(Type::Secondary));
    emit current().changed();
    for (QWidget *widget : QApplication::allWidgets())
        widget->update();
}

void onThemeChanged(const QObject *context, std::function<void()> react)
{
    QObject::connect(&current(), &CurrentTheme::changed, context, std::move(react));
}

void followTheme(const QObject *context, std::function<void()> apply)
{
    apply();
    onThemeChanged(context, std::move(apply));
}

} // namespace sightglass

#include "current_theme.moc"
