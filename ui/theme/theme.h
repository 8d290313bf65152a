#pragma once

#include <QColor>
#include <QFont>
#include <QPalette>

#include <array>
#include <functional>

class QObject;

namespace sightglass {

enum class Scheme { Light, Dark };

enum class Color {
    // Surfaces.
    Chrome, ///< Bars, sidebars, code blocks.
    Canvas,
    Raised, ///< Cards, buttons, the composer.
    Hover, ///< Also the user's bubble and inline code.
    Selected,
    // Lines.
    Border,
    Control, ///< The outline of an input.
    // Text, which is dimmed by colour and never by opacity.
    Text,
    Muted,
    Faint,
    // Hues, each of which has a tint.
    Accent,
    Success,
    Warning,
    Danger,
    Reasoning,
    Tool,
    // The one filled button.
    AccentFill,
    OnAccentFill,
};

/// The type scale. Sizes are font size and line height in pixels, before zoom.
enum class Type {
    PageTitle, ///< 20/28 semibold
    PaneTitle, ///< 15/22 semibold
    Prose, ///< 14/22
    Interface, ///< 13/20
    InterfaceMedium, ///< 13/20 medium
    Secondary, ///< 12/16
    Caption, ///< 11/16 medium
    CaptionStrong, ///< 11/16 semibold
    Code, ///< 13/21 mono
    Data, ///< 12/20 mono, without ligatures: ids, JSON, columns of numbers.
};

/// Lengths before zoom: pass them through Theme::px().
namespace metrics {
inline constexpr int inlineRadius = 4;
inline constexpr int controlRadius = 6;
inline constexpr int cardRadius = 8;
inline constexpr int bubbleRadius = 10;
inline constexpr int iconSize = 16;
inline constexpr int pillHeight = 20;
inline constexpr int tableRowHeight = 24;
inline constexpr int controlHeight = 28;
inline constexpr int inputHeight = 32;
inline constexpr int paneHeaderHeight = 48;
inline constexpr int columnWidth = 720; ///< Of the transcript and the composer under it.
inline constexpr int columnMargin = 24; ///< The least room on either side of that column.
} // namespace metrics

/// Every colour, font and length that the window is drawn with.
class Theme
{
public:
    static constexpr double minimumZoom = 0.7;
    static constexpr double maximumZoom = 2.0;

    explicit Theme(Scheme scheme = Scheme::Light, double zoom = 1.0);

    Scheme scheme() const { return m_scheme; }
    double zoom() const { return m_zoom; }

    QColor color(Color token) const;
    /// The opaque background for text of that hue.
    QColor tint(Color hue) const;
    QColor buttonOutline() const;
    QColor skeleton() const;
    /// Behind selected text, which keeps its own colour.
    QColor textSelection() const;
    QPalette palette() const;

    const QFont &font(Type type) const { return m_fonts[std::size_t(type)]; }
    int lineHeight(Type type) const;
    int px(int length) const { return qRound(length * m_zoom); }

    bool operator==(const Theme &other) const { return m_scheme == other.m_scheme && m_zoom == other.m_zoom; }

private:
    Scheme m_scheme;
    double m_zoom;
    std::array<QFont, std::size_t(Type::Data) + 1> m_fonts;
};

/// `amount` of `over`, the rest of `base`.
QColor mix(const QColor &base, const QColor &over, double amount);

/// The theme in force. Like QApplication's palette, it is one for all windows and lives on the GUI thread.
const Theme &theme();

/// Also sets the application's palette and font, and repaints every widget.
void setTheme(const Theme &next);

/// Calls `react` after each change of scheme or zoom, for as long as `context` lives.
void onThemeChanged(const QObject *context, std::function<void()> react);

/// The same, and once now: for sizes and fonts that follow the theme.
void followTheme(const QObject *context, std::function<void()> apply);

} // namespace sightglass
