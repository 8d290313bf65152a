#pragma once

#include "ui/widgets/json_lines.h"
#include "ui/widgets/painted_items.h"

#include <QAbstractScrollArea>

namespace sightglass {

/// Coloured JSON in the order it was sent, with the last change marked. Only visible lines are made.
/// A click or Space folds a container.
class JsonView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    JsonView();

    /// Shows an unrelated value, from the top and with nothing marked.
    void reset(const Json &value);
    /// Shows the next version of the same value.
    void change(const Json &value);
    /// Shows `after`, with only its difference from `before` marked.
    void compare(const Json &before, const Json &after);
    void foldMember(std::string_view key);

    /// Lets a click select a value, as the arrow keys do. It stays selected through changes.
    void setSelectable();
    void select(std::vector<std::string> path);
    const std::optional<std::vector<std::string>> &selectedPath() const { return m_selected; }

    const JsonLines &lines() const { return m_lines; }
    /// The line as it is shown, without its indentation.
    QString lineText(int index) const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

signals:
    void selectionChanged();

protected:
    void keyPressEvent(QKeyEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    bool viewportEvent(QEvent *event) override;

private:
    void fitToLines();
    int selectedLine() const { return m_selected ? m_lines.indexOf(*m_selected) : -1; }
    int lineAt(int y) const;
    int heightOf(int lineCount) const;
    PaintedItems::Item accessibleLine(int index) const;

    PaintedItems *m_accessibleLines;
    JsonLines m_lines;
    std::optional<std::vector<std::string>> m_selected;
    bool m_isSelectable = false;
};

} // namespace sightglass
