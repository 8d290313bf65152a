#include "ui/markdown/formula_mask.h"

#include <algorithm>

namespace sightglass {

FormulaMask::FormulaMask(std::string_view markdown)
    : m_original(markdown)
    , m_masked(markdown)
    , m_formulas(findFormulas(m_masked))
{
    for (const FoundFormula &formula : m_formulas)
        std::fill_n(&m_masked[formula.start], formula.end - formula.start, 'x');
}

std::string_view FormulaMask::original(std::string_view bytes) const
{
    return holds(bytes) ? m_original.substr(bytes.data() - m_masked.data(), bytes.size()) : bytes;
}

void FormulaMask::addTo(InlineBuilder &line, MD_TEXTTYPE type, std::string_view bytes) const
{
    if (type != MD_TEXT_NORMAL || !holds(bytes)) {
        line.add(type, original(bytes));
        return;
    }
    size_t at = bytes.data() - m_masked.data();
    const size_t end = at + bytes.size();
    for (auto formula = std::ranges::upper_bound(m_formulas, at, {}, &FoundFormula::end);
         formula != m_formulas.end() && formula->start < end; ++formula) {
        if (formula->start > at)
            line.add(type, m_original.substr(at, formula->start - at));
        if (formula->start >= at)
            line.addFormula(formula->source,
                            formula->isClosed ? TextStyle::Maths::Closed : TextStyle::Maths::Unclosed);
        at = formula->end;
    }
    if (at < end)
        line.add(type, m_original.substr(at, end - at));
}

bool FormulaMask::holds(std::string_view bytes) const
{
    constexpr std::less<> precedes;
    return !precedes(bytes.data(), m_masked.data())
        && precedes(bytes.data(), m_masked.data() + m_masked.size());
}

} // namespace sightglass
