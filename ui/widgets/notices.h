#pragma once

#include "ui/widgets/labels.h"

namespace sightglass {

/// What a pane says in place of its content: an icon, a sentence and perhaps a hint.
class EmptyState : public QWidget
{
    Q_OBJECT

public:
    EmptyState();

    void present(Icon icon, Color hue, const QString &sentence, const QString &hint = {});
    /// Adds a link under the hint, which shows for as long as the action is visible.
    void offer(QAction *action);

private:
    IconLabel *m_icon = new IconLabel({}, 24);
    Label *m_sentence = new Label(Type::Prose, Color::Text, {}, Label::Overflow::Wrap);
    Label *m_hint = new Label(Type::Secondary, Color::Faint, {}, Label::Overflow::Wrap);
};

/// A tinted line of news that stays until it is dismissed or replaced.
class Banner : public QWidget
{
    Q_OBJECT

public:
    Banner();

    void present(Icon icon, Color hue, const QString &sentence);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    IconLabel *m_icon = new IconLabel({});
    Label *m_sentence = new Label(Type::Interface, Color::Text, {}, Label::Overflow::Wrap);
    Color m_hue = Color::Accent;
};

} // namespace sightglass
