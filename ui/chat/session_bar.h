#pragma once

#include "core/json/json.h"

#include <QWidget>

class QMenu;

namespace sightglass {

class Label;
class ThreadSession;
namespace extension {
struct Setting;
}

/// The part of the composer with a picker for each of the agent's settings, and how full its context is.
class SessionBar : public QWidget
{
    Q_OBJECT

public:
    explicit SessionBar(ThreadSession &thread);

signals:
    void refused(const QString &reason);

private:
    void refresh();
    void rebuildPickers();
    QWidget *pickerFor(const extension::Setting &setting);
    void addChoices(QMenu &menu, const extension::Setting &setting);

    ThreadSession &m_thread;
    Json m_settings;
    QWidget *m_pickers;
    Label *m_contextUse;
};

} // namespace sightglass
