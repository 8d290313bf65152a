#pragma once

#include "ui/markdown/formula_finder.h"
#include "ui/markdown/inline_builder.h"

namespace sightglass {

/// Hides formulas from md4c, which would read their backslashes, stars and bars as Markdown. Each becomes a
/// word of the same length, so offsets stay true.
class FormulaMask
{
public:
    explicit FormulaMask(std::string_view markdown);

    const std::string &masked() const { return m_masked; }
    /// What `bytes` were, if they lie in masked().
    std::string_view original(std::string_view bytes) const;
    /// Adds md4c's text to `line`, with the formulas in it.
    void addTo(InlineBuilder &line, MD_TEXTTYPE type, std::string_view bytes) const;

private:
    bool holds(std::string_view bytes) const;

    std::string_view m_original;
    std::string m_masked;
    std::vector<FoundFormula> m_formulas;
};

} // namespace sightglass
