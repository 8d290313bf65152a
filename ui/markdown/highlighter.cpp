#include "ui/markdown/highlighter.h"

#include <algorithm>
#include <optional>

namespace sightglass {
namespace {

using Syntax = Language::Syntax;

class LineLexer
{
public:
    LineLexer(const Language &language, QStringView line)
        : m_language(language)
        , m_line(line)
    {
    }

    HighlightedLine run(const Language::Region *openRegion)
    {
        if (openRegion)
            readRegion(*openRegion, 0);
        while (m_at < m_line.size()) {
            const QChar first = m_line[m_at];
            if (const Language::Region *region = regionOpeningHere())
                readRegion(*region, region->open.size());
            else if (first.isLetterOrNumber() || first == u'_' || first == u'#')
                readWord();
            else
                ++m_at;
        }
        return std::move(m_result);
    }

private:
    QStringView rest() const { return m_line.sliced(m_at); }
    void add(qsizetype start, Token token)
    {
        m_result.spans.push_back({int(start), int(m_at - start), token});
    }

    const Language::Region *regionOpeningHere() const
    {
        const bool afterSpace = m_at == 0 || m_line[m_at - 1].isSpace();
        for (const Language::Region &region : m_language.regions) {
            if (region.open[0] == m_line[m_at] && rest().startsWith(region.open)
                && (afterSpace || !region.needsSpace))
                return &region;
        }
        return nullptr;
    }

    void readRegion(const Language::Region &region, qsizetype opening)
    {
        const qsizetype start = m_at;
        m_at = region.close.isEmpty() ? m_line.size() : m_at + opening;
        while (m_at < m_line.size() && !rest().startsWith(region.close))
            m_at += region.hasEscapes && m_line[m_at] == u'\\' ? 2 : 1;
        if (m_at >= m_line.size() && region.spansLines)
            m_result.openRegion = &region;
        m_at = std::min(m_at + region.close.size(), m_line.size());
        const bool isKey = m_language.syntax == Syntax::Data && rest().trimmed().startsWith(u':');
        add(start, isKey && region.token == Token::String ? Token::Key : region.token);
    }

    void readWord()
    {
        const qsizetype start = m_at++;
        const bool isNumber = m_line[start].isDigit();
        const auto belongs = [&](QChar each) {
            return each.isLetterOrNumber() || each == u'_' || (isNumber && each == u'.')
                || (each == u'-' && m_language.syntax != Syntax::Code);
        };
        while (m_at < m_line.size() && belongs(m_line[m_at]))
            ++m_at;
        if (const std::optional<Token> token = classifyWord(start))
            add(start, *token);
    }

    std::optional<Token> classifyWord(qsizetype start) const
    {
        if (m_language.syntax == Syntax::Markup) {
            if (m_line.first(start).endsWith(u'<') || m_line.first(start).endsWith(u"</"))
                return Token::Keyword;
            return rest().startsWith(u'=') ? std::optional(Token::Key) : std::nullopt;
        }
        if (m_line[start].isDigit())
            return Token::Number;
        if (m_language.syntax == Syntax::Data && (rest().startsWith(u": ") || rest() == u":"))
            return Token::Key;
        const auto precedes = [&](QStringView a, QStringView b) {
            return a.compare(b, m_language.keywordCase) < 0;
        };
        const QStringList &keywords = m_language.keywords;
        if (std::binary_search(keywords.begin(), keywords.end(), m_line.sliced(start, m_at - start),
                               precedes))
            return Token::Keyword;
        return rest().startsWith(u'(') ? std::optional(Token::Function) : std::nullopt;
    }

    const Language &m_language;
    QStringView m_line;
    qsizetype m_at = 0;
    HighlightedLine m_result;
};

HighlightedLine highlightDiff(QStringView line)
{
    static constexpr std::pair<QStringView, Token> prefixes[] = {
        {u"+++ ", Token::Comment}, {u"--- ", Token::Comment}, {u"diff ", Token::Comment},
        {u"@@", Token::Function},  {u"+", Token::Added},      {u"-", Token::Removed},
    };
    for (const auto &[prefix, token] : prefixes) {
        if (line.startsWith(prefix))
            return {.spans = {{0, int(line.size()), token}}};
    }
    return {};
}

} // namespace

HighlightedLine highlightLine(const Language &language, QStringView line, const Language::Region *openRegion)
{
    return language.syntax == Syntax::Diff ? highlightDiff(line) : LineLexer(language, line).run(openRegion);
}

} // namespace sightglass
