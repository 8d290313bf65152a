#pragma once

#include "ui/widgets/json_lines.h"

#include <QAbstractScrollArea>

namespace sightglass {

/// Coloured JSON in the order it was sent, with the last change marked. Only visible lines are made.
/// A click folds a container.
class JsonView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    JsonView();

    /// Shows an unrelated value, from the top and with nothing marked.
    void reset(const Json &value);
    /// Shows the next version of the same value.
    void change(const Json &value);
    void foldMember(std::string_view key);

    const JsonLines &lines() const { return m_lines; }
    /// The line as it is shown, without its indentation.
    QString lineText(int index) const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    bool viewportEvent(QEvent *event) override;

private:
    void fitToLines();
    int lineAt(int y) const;
    int heightOf(int lineCount) const;

    JsonLines m_lines;
};

} // namespace sightglass
