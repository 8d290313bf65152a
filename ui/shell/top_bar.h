#pragma once

#include "ui/widgets/layout.h"

class QMenu;
class QToolButton;

namespace sightglass {

/// The logo, a tab for each view, and the commands that concern the whole window.
class TopBar : public Pane
{
    Q_OBJECT

public:
    TopBar(const QList<QAction *> &views, QAction *open, QAction *search, const QList<QAction *> &paneToggles,
           QMenu *settings);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    QToolButton *m_search;
    QToolButton *m_open;
};

} // namespace sightglass
