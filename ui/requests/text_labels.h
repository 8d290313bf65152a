#pragma once

#include "ui/widgets/labels.h"

namespace sightglass {

/// Selectable and wrapped, and cut off at no length.
Label *paragraph(const QString &text, Type type = Type::Interface, Color color = Color::Text);
/// The start of anyone's text, as one line.
QString lineOf(std::string_view text);
/// The same of its words, without their markup.
QString lineOfMarkdown(std::string_view markdown);
/// Says that the rule of that description stands against a call.
QString denialText(std::string_view rule);

} // namespace sightglass
