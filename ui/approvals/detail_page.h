#pragma once

#include "ui/widgets/labels.h"

#include <QPointer>

class QScrollArea;

namespace sightglass {

/// The frame of the right-hand pane: a header, content that scrolls, and a bar that stays in reach.
class DetailPage : public QWidget
{
    Q_OBJECT

protected:
    explicit DetailPage(const QList<QAction *> &headerActions);

    void setTrail(const QString &parent, const QString &name);
    /// Takes the place of the earlier content, from the top.
    void setContent(QWidget *content);
    void setBar(QLayout *content);
    /// While it has the focus it is kept in sight, until the user scrolls.
    void scrollTo(QWidget *widget);

private:
    void revealWanted();

    Label *m_parent = new Label(Type::Interface, Color::Muted);
    Label *m_name = new Label(Type::InterfaceMedium, Color::Text);
    QScrollArea *m_area;
    QPointer<QWidget> m_wanted;
};

} // namespace sightglass
