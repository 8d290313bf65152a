// The parts of Window that find what the transcript paints, and so has no widget for.

#include "tests/support/window/window.h"
#include "ui/transcript/scene.h"
#include "ui/transcript/transcript_view.h"
#include "ui/transcript/turn_bar.h"

#include <QTest>

namespace sightglass::test {
namespace {

struct PaintedButton {
    QString text;
    QPoint point;
};

std::optional<QPoint> pointThatDoes(const Placement &row, Hotspot::Action action)
{
    for (QPoint point(row.rect.width() - 1, 12); point.x() >= 0; point.rx() -= 4) {
        if (row.item->hotspotAt(point).action == action)
            return row.rect.topLeft() + point;
    }
    return {};
}

QList<PaintedButton> buttonsIn(const TranscriptView *view)
{
    if (!view)
        return {};
    Scene &scene = *view->findChild<Scene *>();
    QList<PaintedButton> buttons;
    for (const Placement &row : scene.placements()) {
        for (const RowHeader::Button &button : row.item->header().buttons) {
            if (const std::optional<QPoint> point = pointThatDoes(row, button.action))
                buttons.append({button.text, *point});
        }
    }
    for (const TurnBar &bar : turnBarsOf(scene)) {
        for (const TurnBar::Button &button : bar.buttons) {
            if (button.command.enabled)
                buttons.append({button.command.text, button.rect.center()});
        }
    }
    std::ranges::stable_sort(buttons, {}, [](const PaintedButton &button) { return button.point.y(); });
    return buttons;
}

} // namespace

QStringList Window::transcriptButtons() const
{
    QStringList texts;
    for (const PaintedButton &button : buttonsIn(find<TranscriptView>()))
        texts << button.text;
    return texts;
}

QStringList Window::attemptCounters() const
{
    QStringList counters;
    for (const TurnBar &bar : turnBarsOf(*find<TranscriptView>()->findChild<Scene *>()))
        counters << bar.counter;
    counters.removeAll(QString());
    return counters;
}

void Window::clickInTranscript(const QString &buttonText)
{
    QTRY_VERIFY2(transcriptButtons().contains(buttonText), qPrintable(buttonText));
    const auto *view = find<TranscriptView>();
    const QList<PaintedButton> buttons = buttonsIn(view);
    const QPoint point = std::ranges::find(buttons, buttonText, &PaintedButton::text)->point;
    // Through the window, so that the click also moves the focus.
    QTest::mouseClick(m_window.windowHandle(), Qt::LeftButton, {}, view->viewport()->mapTo(&m_window, point));
}

} // namespace sightglass::test
