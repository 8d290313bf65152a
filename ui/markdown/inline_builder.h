#pragma once

#include "ui/markdown/block.h"

#include <md4c.h>

namespace sightglass {

/// Turns md4c's spans and text into a Text.
class InlineBuilder
{
public:
    void enter(MD_SPANTYPE type, const void *detail);
    void leave(MD_SPANTYPE type);
    void add(MD_TEXTTYPE type, std::string_view bytes);
    void addFormula(std::string_view source, TextStyle::Maths maths);
    void addFootnoteReference(std::string_view reference);
    bool isEmpty() const { return m_text.string.isEmpty(); }
    /// Hands over the text so far. Open spans go on into the next.
    Text take();

    static QString decode(const MD_ATTRIBUTE &attribute);

private:
    void append(const QString &string);

    Text m_text;
    std::vector<TextStyle> m_styles{TextStyle()};
    bool m_spanIsEmpty = false;
};

} // namespace sightglass
