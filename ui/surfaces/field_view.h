#pragma once

#include "ui/surfaces/component_view.h"

namespace sightglass {

class Label;

/// An input: its label, its controls, and under them the checks that fail once it has been touched.
class FieldView : public ComponentView
{
    Q_OBJECT

public:
    FieldView(SurfaceContext &surface, QWidget *parent);

    int leastWidth() override { return std::min(naturalWidth(), px(140)); }
    Growth growth() const override { return Growth::Always; }

protected:
    /// Shows value(), and must leave a control alone that shows it already.
    virtual void refreshControls() = 0;
    virtual int controlsHeight(int /*width*/) { return px(metrics::inputHeight); }
    virtual void placeControls(const QRect &rect) = 0;
    virtual QString caption() const { return textOf("label"); }
    /// What is wrong with text that is not a value at all.
    virtual QString complaint() const { return {}; }

    const Json &value() const;
    void enter(const Json &value);
    /// Leaving the control counts as touching the field.
    void watch(QWidget *control) { control->installEventFilter(this); }

    void refresh() final;
    int measureWidth() override { return px(220); }
    int measureHeight(int width) final;
    void arrange() final;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void touch();

    Label *m_caption;
    Label *m_messages;
};

} // namespace sightglass
