#pragma once

#include "core/json/json.h"

#include <QWidget>

class QMenu;

namespace sightglass {

class ThreadSession;
namespace extension {
struct Setting;
}

/// A button with a menu for each of the agent's settings.
class SettingPickers : public QWidget
{
    Q_OBJECT

public:
    explicit SettingPickers(ThreadSession &thread);

signals:
    void refused(const QString &reason);

private:
    void refresh();
    QWidget *pickerFor(const extension::Setting &setting);
    void addChoices(QMenu &menu, const extension::Setting &setting);

    ThreadSession &m_thread;
    Json m_settings;
    QWidget *m_pickers;
};

} // namespace sightglass
