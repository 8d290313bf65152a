#pragma once

#include "ui/maths/maths_node.h"

namespace sightglass {

enum class Alphabet {
    Usual, ///< Italic, but for digits and Greek capitals.
    Upright,
    Italic,
    Bold,
    BoldItalic,
    Script,
    Fraktur,
    DoubleStruck,
    SansSerif,
    Monospace,
};

/// `text` in the letters and digits that Unicode has for that alphabet.
QString inAlphabet(const QString &text, Alphabet alphabet);

/// What a command without arguments, such as "\alpha", or a character stands for.
std::optional<MathsNode> texSymbol(const QString &token);
/// The node of a command such as "\hat", which has yet to be given its one argument.
std::optional<MathsNode> texDecoration(const QString &command);

} // namespace sightglass
