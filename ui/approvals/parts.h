#pragma once

#include "core/approvals/decision.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QComboBox>

class QButtonGroup;

// The small pieces and the words that the views of this folder share.
namespace sightglass {

struct Pause;

/// An edge and a raised surface around `content`.
class Card : public QWidget
{
public:
    explicit Card(QLayout *content);

protected:
    void paintEvent(QPaintEvent *event) override;
};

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

private:
    QButtonGroup *m_buttons;
};

/// The wheel scrolls the page past it, and never changes what it says.
class Dropdown : public QComboBox
{
public:
    Dropdown();

protected:
    void wheelEvent(QWheelEvent *event) override;
};

/// Selectable and wrapped, and cut off at no length.
Label *paragraph(const QString &text, Type type = Type::Interface, Color color = Color::Text);
Label *heading(const QString &text);
QWidget *headerPane(QLayout *content);
/// Shows each value that an edit has changed, before and after. It is hidden if there is none.
class EditsView : public QWidget
{
public:
    EditsView();
    /// Gives the number of changes.
    size_t present(const Json &before, const Json &after);

private:
    Label *m_removed = paragraph({}, Type::Data, Color::Danger);
    Label *m_added = paragraph({}, Type::Data, Color::Success);
};

/// The start of anyone's text, as one line.
QString lineOf(std::string_view text);
QString titleOf(const Pause &pause);
QString titleOf(const Decision &decision);
/// "< 1 min", "9 min", "3 h", "2 d".
QString spanText(double milliseconds);
/// The time of day, with the date unless that is today's.
QString momentText(double unixMilliseconds);
Pill pillOf(DeliveryStage delivery);
Pill pillOf(const std::optional<Choice> &choice);

} // namespace sightglass
