#pragma once

#include <QLineEdit>

namespace sightglass {

/// A field for a query, from which its results are worked without leaving it.
class SearchField : public QLineEdit
{
    Q_OBJECT

public:
    explicit SearchField(const QString &name);

signals:
    /// By the arrow and page keys; down is positive.
    void stepped(int steps);
    void entered(Qt::KeyboardModifiers modifiers);
    void dismissed();

protected:
    bool event(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
};

} // namespace sightglass
