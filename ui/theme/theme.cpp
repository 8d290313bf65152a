#include "ui/theme/theme.h"

#include <algorithm>

namespace sightglass {
namespace {

struct Swatch {
    QRgb dark;
    QRgb light;
};

constexpr Swatch swatch(Color token)
{
    switch (token) {
    case Color::Chrome:
        return {0x0E1013, 0xF5F6F8};
    case Color::Canvas:
        return {0x14161A, 0xFFFFFF};
    case Color::Raised:
        return {0x1A1D23, 0xFAFBFC};
    case Color::Hover:
        return {0x23272F, 0xECEEF2};
    case Color::Selected:
        return {0x222A44, 0xE8ECFD};
    case Color::Border:
        return {0x292E37, 0xE0E3E9};
    case Color::Control:
        return {0x6B7484, 0x848C9B};
    case Color::Text:
        return {0xE7E9EE, 0x181B21};
    case Color::Muted:
        return {0xAAB1BF, 0x4B5361};
    case Color::Faint:
        return {0x8C94A4, 0x616978};
    case Color::Accent:
        return {0x93A6FF, 0x3F4FD0};
    case Color::Success:
        return {0x56C993, 0x12703F};
    case Color::Warning:
        return {0xE8B45A, 0x8A5700};
    case Color::Danger:
        return {0xFF8A8A, 0xBC2630};
    case Color::Reasoning:
        return {0xC6A0FA, 0x7640C4};
    case Color::Tool:
        return {0x5CC6DE, 0x0A6A80};
    case Color::AccentFill:
        return {0x5263E8, 0x4655DB};
    case Color::OnAccentFill:
        return {0xFFFFFF, 0xFFFFFF};
    }
    return {};
}

struct TypeSpec {
    int size;
    int line;
    QFont::Weight weight = QFont::Normal;
};

constexpr TypeSpec specOf(Type type)
{
    switch (type) {
    case Type::PageTitle:
        return {20, 28, QFont::DemiBold};
    case Type::PaneTitle:
        return {15, 22, QFont::DemiBold};
    case Type::Prose:
        return {14, 22};
    case Type::Interface:
        return {13, 20};
    case Type::InterfaceMedium:
        return {13, 20, QFont::Medium};
    case Type::Secondary:
        return {12, 16};
    case Type::Caption:
        return {11, 16, QFont::Medium};
    case Type::CaptionStrong:
        return {11, 16, QFont::DemiBold};
    case Type::Code:
        return {13, 21};
    case Type::Data:
        return {12, 20};
    }
    return {};
}

QFont makeFont(Type type, double zoom)
{
    const bool mono = type == Type::Code || type == Type::Data;
    QFont font;
    // Left to the system's fallback, joined emoji fall apart. The generic family comes before the emoji
    // font, which would otherwise supply the digits on a machine without the first choice.
    font.setFamilies(
        {mono ? "JetBrains Mono" : "Inter", mono ? "monospace" : "sans-serif", "Noto Color Emoji"});
    // Ligatures would show != as a sign that nobody typed, and are slow to look up.
    font.setStyleHint(mono ? QFont::Monospace : QFont::SansSerif,
                      mono ? QFont::PreferNoShaping : QFont::PreferDefault);
    font.setHintingPreference(QFont::PreferVerticalHinting);
    font.setPixelSize(qRound(specOf(type).size * zoom));
    font.setWeight(specOf(type).weight);
    return font;
}

} // namespace

QColor mix(const QColor &base, const QColor &over, double amount)
{
    const auto channel = [amount](int from, int to) { return qRound(from + (to - from) * amount); };
    return {channel(base.red(), over.red()), channel(base.green(), over.green()),
            channel(base.blue(), over.blue())};
}

Theme::Theme(Scheme scheme, double zoom)
    : m_scheme(scheme)
    , m_zoom(std::clamp(zoom, minimumZoom, maximumZoom))
{
    for (std::size_t index = 0; index < m_fonts.size(); ++index)
        m_fonts[index] = makeFont(Type(index), m_zoom);
}

QColor Theme::color(Color token) const
{
    return m_scheme == Scheme::Dark ? swatch(token).dark : swatch(token).light;
}

QColor Theme::tint(Color hue) const
{
    // The light scheme's own hues are dark enough to read, and would give muddy tints.
    return mix(color(Color::Canvas), swatch(hue).dark, m_scheme == Scheme::Dark ? 0.14 : 0.22);
}

QColor Theme::buttonOutline() const
{
    return mix(color(Color::Raised), color(Color::Control), 0.45);
}

QColor Theme::skeleton() const
{
    return mix(color(Color::Raised), color(Color::Control), 0.22);
}

QColor Theme::textSelection() const
{
    return mix(color(Color::Canvas), color(Color::AccentFill), m_scheme == Scheme::Dark ? 0.45 : 0.24);
}

int Theme::lineHeight(Type type) const
{
    return px(specOf(type).line);
}

QPalette Theme::palette() const
{
    QPalette palette(color(Color::Raised), color(Color::Canvas));
    const auto set = [&palette](std::initializer_list<QPalette::ColorRole> roles, const QColor &value) {
        for (const auto role : roles)
            palette.setColor(role, value);
    };
    set({QPalette::Window, QPalette::Base}, color(Color::Canvas));
    set({QPalette::Button, QPalette::AlternateBase, QPalette::ToolTipBase}, color(Color::Raised));
    set({QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
         QPalette::HighlightedText, QPalette::BrightText},
        color(Color::Text));
    set({QPalette::Light, QPalette::Midlight, QPalette::Mid, QPalette::Dark}, color(Color::Border));
    set({QPalette::Link, QPalette::LinkVisited}, color(Color::Accent));
    set({QPalette::PlaceholderText}, color(Color::Faint));
    set({QPalette::Highlight}, textSelection());
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, color(Color::Control));
    return palette;
}

} // namespace sightglass
