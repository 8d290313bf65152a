#pragma once

#include "ui/theme/icons.h"

#include <chrono>
#include <optional>

namespace sightglass {

// These paint with the current theme and leave the painter as they found it. Rectangles are in zoomed
// pixels; radii are from `metrics`, before zoom.

/// A rounded rectangle with a crisp 1 px edge inside `rect`. An invalid colour is left out.
void paintBox(QPainter &painter, const QRectF &rect, int radius, const QColor &fill, const QColor &edge = {});
void paintCard(QPainter &painter, const QRectF &rect, Color fill = Color::Raised);
/// The accent outline and its halo, both inside `rect`.
void paintFocusRing(QPainter &painter, const QRectF &rect, int radius);

/// One line of plain text, centred vertically and elided to fit. Returns the width it took.
int paintText(QPainter &painter, const QRect &rect, const QString &text, Type type, Color color,
              Qt::Alignment alignment = Qt::AlignLeft);
/// Faint text in which counts of lines such as "+3" and "−1" have their colours.
int paintTally(QPainter &painter, const QRect &rect, const QString &text, Type type);
int textWidth(const QString &text, Type type);

struct Pill {
    QString text;
    Color hue = Color::Accent;
    std::optional<Icon> icon;

    bool operator==(const Pill &) const = default;
};
QSize pillSize(const Pill &pill);
void paintPill(QPainter &painter, const QRect &rect, const Pill &pill);

/// How often to repaint a spinner or the dots. Both read the clock, so all of them move in step.
inline constexpr std::chrono::milliseconds animationInterval{50};
void paintSpinner(QPainter &painter, const QRectF &rect, Color color = Color::Accent);
/// Three pulsing dots across the width of `rect`, which is usually that of an icon.
void paintThinkingDots(QPainter &painter, const QRectF &rect, Color color = Color::Accent);

} // namespace sightglass
