#pragma once

#include <QTimer>

class QKeyEvent;
class QWidget;

namespace sightglass {

/// Notices words that are typed while no field has the keyboard. Their first letters may have passed for
/// commands, which the owner takes back. From then on no letter is a command and no key presses or sends,
/// until the person does something that is plainly not typing.
class StrayTyping : public QObject
{
    Q_OBJECT

public:
    /// Watches the keys of the window of `view`, for as long as `view` is shown.
    explicit StrayTyping(QWidget &view);

signals:
    /// The first of a quick run of letters is about to act.
    void lettersBegan();
    /// The letters since then were typing.
    void noticed();
    void ended();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    bool holdsBackShortcut(const QKeyEvent &key);
    bool holdsBackKey(const QKeyEvent &key);
    void end();

    QWidget &m_view;
    QTimer m_letters{this}; ///< Runs while the next letter would belong with the last.
    bool m_isTyping = false;
};

} // namespace sightglass
