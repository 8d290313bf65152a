#pragma once

#include "core/transcript/row.h"
#include "ui/markdown/interaction.h"
#include "ui/theme/painting.h"

namespace sightglass {

enum class Fold { Fixed, Open, Closed };

/// The line at the top of a row. Its parts are listed from left to right, and any may be left out.
struct RowHeader {
    struct Button {
        QString text;
        Hotspot::Action action = Hotspot::Action::None;
    };
    enum class Style {
        None,
        Bare, ///< On the canvas, with its chevron right after its text.
        Card,
    };

    Style style = Style::None;
    std::optional<Icon> icon;
    Color iconColor = Color::Muted;
    bool spins = false; ///< A spinner takes the place of the icon.
    QString title;
    Type titleType = Type::InterfaceMedium;
    Color titleColor = Color::Text;
    QString detail;
    Type detailType = Type::Interface;
    Color detailColor = Color::Faint;
    QString tally; ///< For paintTally().
    std::optional<Pill> pill;
    std::optional<Progress> status;
    QString note;
    std::vector<Button> buttons;

    int height() const;
    void paint(QPainter &painter, int width, Fold fold, const PaintState &state) const;
    Hotspot::Action actionAt(QPoint point, int width, Fold fold) const;
};

} // namespace sightglass
