#pragma once

#include <QComboBox>

class QButtonGroup;

namespace sightglass {

/// Buttons side by side, of which one is down.
class Segments : public QWidget
{
    Q_OBJECT

public:
    Segments();

    void add(int id, const QString &text);
    int current() const;
    /// Does nothing if there is no such button.
    void setCurrent(int id);
    int count() const;

signals:
    void chosen(int id);
    /// Follows chosen(), unless the arrow keys are only passing through.
    void clicked(int id);

private:
    QButtonGroup *m_buttons;
};

/// The wheel scrolls the page past it and letters go to its parent, so neither changes what it says.
class Dropdown : public QComboBox
{
public:
    Dropdown();

protected:
    void keyPressEvent(QKeyEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
};

} // namespace sightglass
