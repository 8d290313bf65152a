#include "core/surfaces/functions.h"
#include "ui/surfaces/field_view.h"
#include "ui/surfaces/views.h"
#include "ui/theme/painting.h"

#include <QMouseEvent>
#include <QPainter>
#include <QSlider>

#include <cmath>

namespace sightglass {
namespace {

constexpr int knobSide = 16;
constexpr int leastReadoutWidth = 56;

class Slider : public QSlider
{
public:
    explicit Slider(QWidget *parent)
        : QSlider(Qt::Horizontal, parent)
    {
        setFocusPolicy(Qt::StrongFocus);
    }

protected:
    /// The wheel is for the transcript, which would otherwise change a value in passing.
    void wheelEvent(QWheelEvent *event) override { event->ignore(); }
    void mousePressEvent(QMouseEvent *event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent *event) override
    {
        if (event->buttons().testFlag(Qt::LeftButton))
            setValue(QStyle::sliderValueFromPosition(minimum(), maximum(),
                                                     event->pos().x() - px(knobSide) / 2, travel()));
    }

    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        const QRect knob(QStyle::sliderPositionFromValue(minimum(), maximum(), value(), travel()),
                         (height() - px(knobSide)) / 2, px(knobSide), px(knobSide));
        const QRect groove(0, (height() - px(4)) / 2, width(), px(4));
        paintBox(painter, groove, 2, theme().buttonOutline());
        paintBox(painter, QRect(groove.topLeft(), QPoint(knob.center().x(), groove.bottom())), 2,
                 theme().color(Color::AccentFill));
        paintBox(painter, knob, knobSide / 2, theme().color(Color::OnAccentFill),
                 theme().color(Color::AccentFill));
        if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange))
            paintFocusRing(painter, knob, knobSide / 2);
    }

private:
    int travel() const { return width() - px(knobSide); }
};

/// QSlider counts in whole numbers, so it holds the number of the step.
class SliderView : public FieldView
{
public:
    SliderView(SurfaceContext &context, QWidget *parent)
        : FieldView(context, parent)
        , m_slider(new Slider(this))
    {
        watch(m_slider);
        connect(m_slider, &QSlider::valueChanged, this, [this](int step) { enter(valueOfStep(step)); });
    }

protected:
    void refreshControls() override
    {
        constexpr double mostSteps = 10'000;
        const auto isWhole = [](double number) { return number == std::trunc(number); };
        m_isFractional |= !isWhole(current()) || !isWhole(least()) || !isWhole(span()) || span() <= 1;
        const double steps = a2ui::numberIn(given("steps")).value_or(m_isFractional ? 100 : span());
        const QSignalBlocker silence(m_slider);
        m_slider->setRange(0, int(std::clamp(steps, 1.0, mostSteps)));
        m_slider->setPageStep(std::max(m_slider->maximum() / 10, 1));
        const double share = span() > 0 ? (current() - least()) / span() : 0;
        m_slider->setValue(qRound((share > 0 ? std::min(share, 1.0) : 0) * m_slider->maximum()));
        // It only grows, so that the groove does not shake under the pointer.
        m_readoutWidth =
            std::max({m_readoutWidth, px(leastReadoutWidth), textWidth(readout(), Type::Data) + px(8)});
        nameControl(m_slider, caption().isEmpty() ? tr("Slider") : caption());
        if (m_slider->accessibleDescription().isEmpty())
            m_slider->setAccessibleDescription(readout());
    }
    int controlsHeight(int) override { return px(20); }
    void placeControls(const QRect &rect) override
    {
        m_slider->setGeometry(rect.adjusted(0, 0, -m_readoutWidth, 0));
    }

    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        paintText(painter, {width() - m_readoutWidth, m_slider->y(), m_readoutWidth, m_slider->height()},
                  readout(), Type::Data, Color::Muted, Qt::AlignRight);
    }

private:
    double least() const { return a2ui::numberIn(given("min")).value_or(0); }
    double span() const
    {
        return std::clamp(a2ui::numberIn(given("max")).value_or(100) - least(), 0.0, 1e300);
    }
    double current() const { return a2ui::numberIn(value()).value_or(least()); }
    QString readout() const
    {
        return QLocale(QLocale::English).toString(current(), 'f', QLocale::FloatingPointShortest);
    }

    /// With few enough digits for the readout to show them all.
    double valueOfStep(int step) const
    {
        double offset = span() * step / m_slider->maximum();
        if (offset > 0 && step < m_slider->maximum()) {
            const double grain = std::pow(10, std::floor(std::log10(span() / m_slider->maximum())) - 2);
            offset = std::round(offset / grain) * grain;
        }
        // Twelve digits drop the noise of binary fractions.
        return QString::number(least() + offset, 'g', 12).toDouble();
    }

    QSlider *m_slider;
    int m_readoutWidth = 0;
    bool m_isFractional = false;
};

} // namespace

ComponentView *makeSliderView(SurfaceContext &surface, QWidget *parent)
{
    return new SliderView(surface, parent);
}

} // namespace sightglass
