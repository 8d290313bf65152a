#pragma once

#include "ui/theme/theme.h"

#include <QString>

#include <optional>
#include <vector>

namespace sightglass {

/// A part of a formula.
struct MathsNode {
    enum class Kind {
        Row,
        Glyphs, ///< `text`.
        LargeOperator, ///< `text`.
        Space, ///< `ems` wide.
        Delimiter, ///< `text`, `ems` tall; at 0, as tall as the rest of its row.
        Scripts, ///< A base, what is below it and what is above it.
        Fraction,
        Stack, ///< A fraction without its bar.
        Root, ///< What is under the sign, and the index.
        Accent, ///< `text` above the child.
        WideAccent, ///< The same, stretched. Without `text` it is a line.
        WideUnderAccent,
        Arrow, ///< `text`, as long as what is below it and what is above it.
        Boxed,
        Cancelled,
        Phantom, ///< It takes the room of the child, and shows nothing.
        Table, ///< Rows of cells, and a Rule for each line between rows. `text` has the columns.
        Rule,
    };

    /// Decides the space on either side.
    enum class Role { Ordinary, Operator, Binary, Relation, Open, Close, Punctuation, Inner, None };
    /// Whether scripts stand above and below it.
    enum class Limits { Never, InDisplay, Always };
    enum class Size { Display, Text, Script, ScriptScript };

    Kind kind = Kind::Row;
    Role role = Role::Ordinary;
    QString text;
    std::vector<MathsNode> children;
    double ems = 0; ///< Of a table, the gap between columns.
    Limits limits = Limits::Never;
    std::optional<Size> size;
    std::optional<Color> color;

    bool isEmpty() const { return kind == Kind::Row && children.empty(); }
};

/// Stands for the columns of a table that are aligned right and left in turn, and meet in pairs.
inline constexpr QStringView pairedColumns = u"pairs";

} // namespace sightglass
