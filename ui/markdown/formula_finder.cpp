#include "ui/markdown/formula_finder.h"

#include "ui/markdown/block.h"
#include "ui/markdown/formula_guess.h"

#include <md4c.h>

#include <algorithm>
#include <optional>

namespace sightglass {
namespace {

struct FormulaDelimiters {
    std::string_view opener;
    std::string_view closer;
};

constexpr FormulaDelimiters formulaDelimiters[]{
    {"$$", "$$"},
    {"$", "$"},
    {"\\(", "\\)"},
    {"\\[", "\\]"},
    {"\\begin{equation}", "\\end{equation}"},
    {"\\begin{equation*}", "\\end{equation*}"},
    {"\\begin{align}", "\\end{align}"},
    {"\\begin{align*}", "\\end{align*}"},
    {"\\begin{aligned}", "\\end{aligned}"},
};

/// The stretches of `markdown` that are code, in order.
std::vector<std::string_view> codeIn(const std::string &markdown)
{
    struct Search {
        std::string_view whole;
        std::vector<std::string_view> code;
    } search{markdown};
    constexpr auto ignore = [](auto, void *, void *) { return 0; };
    constexpr auto note = [](MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *userData) {
        auto &[whole, code] = *static_cast<Search *>(userData);
        // Line ends and indentation point at md4c's own constants.
        if (type == MD_TEXT_CODE && !std::less()(text, whole.data())
            && std::less()(text, whole.data() + whole.size()))
            code.emplace_back(text, size);
        return 0;
    };
    const MD_PARSER parser{0, MD_DIALECT_GITHUB | MD_FLAG_NOHTML, ignore, ignore, ignore, ignore, note};
    md_parse(markdown.c_str(), MD_SIZE(markdown.size()), &parser, &search);
    return std::move(search.code);
}

bool beginsBlock(std::string_view line)
{
    const size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
    return line.starts_with("- ") || line.starts_with("* ") || line.starts_with('|') || line.starts_with('>')
        || (digits > 0 && line.substr(digits).starts_with(". "));
}

/// A search for a closer ends at the next opener of its kind, so the whole takes linear time.
class FormulaFinder
{
public:
    explicit FormulaFinder(const std::string &markdown)
        : m_markdown(markdown)
        , m_text(markdown)
    {
    }

    std::vector<FoundFormula> all();

private:
    void beginLine(size_t start);
    size_t endOfAny(std::string_view characters, size_t from) const;
    size_t pastWhatHoldsNoFormula(size_t at) const;
    bool isInCode(size_t at);
    std::optional<FoundFormula> formulaAt(size_t start, FormulaDelimiters delimiters) const;
    size_t pastPrefix(size_t lineStart) const;
    bool goesOnInLine(size_t lineStart, bool isDisplayed, bool followsBlankLine) const;

    const std::string &m_markdown;
    std::string_view m_text;
    std::optional<std::vector<std::string_view>> m_code;
    std::string_view m_prefix; ///< The quote marks and indentation of the current line.
    size_t m_quotes = 0;
    size_t m_prefixEnd = 0;
};

std::vector<FoundFormula> FormulaFinder::all()
{
    std::vector<FoundFormula> formulas;
    beginLine(0);
    for (size_t at = 0; (at = m_text.find_first_of("$\\\n:]`~", at)) != m_text.npos;) {
        const std::string_view rest = m_text.substr(at);
        if (rest.front() == '\n')
            beginLine(at + 1);
        const auto delimiters = std::ranges::find_if(
            formulaDelimiters, [&](const FormulaDelimiters &each) { return rest.starts_with(each.opener); });
        std::optional<FoundFormula> formula;
        if (delimiters != std::end(formulaDelimiters) && !rest.starts_with("$$$") && !isInCode(at))
            formula = formulaAt(at, *delimiters);
        at = formula ? formula->end : pastWhatHoldsNoFormula(at);
        if (formula)
            formulas.push_back(std::move(*formula));
    }
    return formulas;
}

void FormulaFinder::beginLine(size_t start)
{
    m_prefixEnd = endOfAny(" \t>", start);
    m_prefix = m_text.substr(start, m_prefixEnd - start);
    m_quotes = std::ranges::count(m_prefix, '>');
}

size_t FormulaFinder::endOfAny(std::string_view characters, size_t from) const
{
    return std::min(m_text.find_first_not_of(characters, from), m_text.size());
}

size_t FormulaFinder::pastWhatHoldsNoFormula(size_t at) const
{
    const std::string_view rest = m_text.substr(at);
    if (rest.starts_with("://") || rest.starts_with("](")) {
        const auto endsAddress = [](unsigned char each) {
            return each <= ' ' || each > '~' || each == ')' || each == '|' || each == '`';
        };
        return std::ranges::find_if(rest, endsAddress) - m_text.begin();
    }
    if (at == m_prefixEnd && (rest.starts_with("```") || rest.starts_with("~~~")))
        return m_text.find('\n', at);
    if (rest.starts_with('$'))
        return endOfAny("$", at);
    return at + (rest.starts_with("\\\\") || rest.starts_with("\\$") ? 2 : 1);
}

bool FormulaFinder::isInCode(size_t at)
{
    if (!m_code)
        m_code = codeIn(m_markdown);
    const char *place = m_text.data() + at;
    const auto found = std::ranges::partition_point(
        *m_code, [&](std::string_view code) { return code.data() + code.size() <= place; });
    return found != m_code->end() && found->data() <= place;
}

std::optional<FoundFormula> FormulaFinder::formulaAt(size_t start, FormulaDelimiters delimiters) const
{
    const auto [opener, closer] = delimiters;
    const bool beginsLine = start == m_prefixEnd;
    const bool isDisplayed = beginsLine && opener != "$" && opener != "\\(";
    std::string content;
    size_t at = start + opener.size();
    size_t inkEnd = at;
    bool isLineBlank = false;
    while (at < m_text.size()) {
        const std::string_view rest = m_text.substr(at);
        if (rest.starts_with(closer) || rest.starts_with(opener) || rest.front() == '`')
            break;
        if (rest.front() == '\n') {
            if (!goesOnInLine(at + 1, isDisplayed, isLineBlank))
                break;
            content += '\n';
            at = pastPrefix(at + 1);
            isLineBlank = m_text.substr(endOfAny(" \t\r", at)).starts_with('\n');
        } else {
            const size_t length = rest.starts_with("\\\\") || rest.starts_with("\\$") ? 2 : 1;
            content += rest.front() == '\r' ? "" : rest.substr(0, length);
            at += length;
            inkEnd = rest.front() == ' ' || rest.front() == '\r' ? inkEnd : at;
        }
    }
    const bool isClosed = m_text.substr(at).starts_with(closer);
    const size_t end = isClosed ? at + closer.size() : inkEnd;
    const size_t lookedBack = std::min<size_t>(start, 2);
    if (!isMeantAsFormula({.opener = toQString(opener),
                           .content = toQString(content),
                           .before = toQString(m_text.substr(start - lookedBack, lookedBack)),
                           .after = toQString(m_text.substr(end, 2)),
                           .beginsLine = beginsLine,
                           .isClosed = isClosed,
                           .endsMessage = at == m_text.size()}))
        return {};
    if (!isClosed)
        content.erase(content.find_last_not_of(" \n") + 1);
    return FoundFormula{start, end, std::string(opener).append(content).append(isClosed ? closer : ""),
                        isClosed};
}

/// Passes over as much as the formula's first line has before its text.
size_t FormulaFinder::pastPrefix(size_t lineStart) const
{
    size_t at = lineStart;
    for (size_t quote = 0; quote < m_quotes && m_text.substr(endOfAny(" \t", at)).starts_with('>'); ++quote)
        at = endOfAny(" \t", at) + 1;
    return std::clamp(lineStart + m_prefix.size(), at, endOfAny(" \t", at));
}

/// A formula that is set apart may have blank lines, and lines that look like a list's.
bool FormulaFinder::goesOnInLine(size_t lineStart, bool isDisplayed, bool followsBlankLine) const
{
    const size_t start = endOfAny(" \t\r", pastPrefix(lineStart));
    const std::string_view line = m_text.substr(start, m_text.find('\n', start) - start);
    if (line.empty())
        return isDisplayed || start == m_text.size();
    if (line.starts_with('#') || line.starts_with("~~~") || line.starts_with("```"))
        return false;
    if (followsBlankLine)
        return !readsAsProse(toQString(line)) && !line.starts_with("**");
    return isDisplayed || start - lineStart > m_prefix.size() || !beginsBlock(line);
}

} // namespace

std::vector<FoundFormula> findFormulas(const std::string &markdown)
{
    if (markdown.find('$') == markdown.npos && markdown.find('\\') == markdown.npos)
        return {};
    return FormulaFinder(markdown).all();
}

} // namespace sightglass
