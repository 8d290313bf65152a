#include "core/approvals/wildcard.h"

#include <boost/algorithm/searching/knuth_morris_pratt.hpp>

#include <span>

namespace sightglass {
namespace {

std::vector<std::string> piecesOf(std::string_view pattern)
{
    std::vector<std::string> pieces(1);
    for (size_t at = 0; at < pattern.size(); ++at) {
        const bool isEscape = pattern[at] == '\\' && at + 1 < pattern.size()
                           && (pattern[at + 1] == '*' || pattern[at + 1] == '\\');
        if (pattern[at] == '*')
            pieces.emplace_back();
        else
            pieces.back() += pattern[isEscape ? ++at : at];
    }
    return pieces;
}

} // namespace

Wildcard::Wildcard(std::string_view pattern)
    : Wildcard(piecesOf(pattern))
{
}

Wildcard::Wildcard(std::vector<std::string> pieces)
{
    for (size_t index = 0; index < pieces.size(); ++index) {
        if (index == 0 || index + 1 == pieces.size() || !pieces[index].empty())
            m_pieces.push_back(std::move(pieces[index]));
    }
}

std::string Wildcard::escaped(std::string_view text)
{
    std::string pattern;
    for (const char character : text) {
        if (character == '*' || character == '\\')
            pattern += '\\';
        pattern += character;
    }
    return pattern;
}

std::optional<std::vector<std::string_view>> Wildcard::starsIn(std::string_view text) const
{
    std::vector<std::string_view> stars;
    if (m_pieces.size() == 1 || !text.starts_with(m_pieces.front()))
        return text == m_pieces.front() ? std::optional(stars) : std::nullopt;
    text.remove_prefix(m_pieces.front().size());
    for (const std::string &piece : std::span(m_pieces).subspan(1, m_pieces.size() - 2)) {
        // Unlike string_view::find, this never takes the product of the two lengths.
        const auto found = boost::algorithm::knuth_morris_pratt_search(text.begin(), text.end(), piece).first;
        if (found == text.end())
            return {};
        stars.emplace_back(text.begin(), found);
        text.remove_prefix(stars.back().size() + piece.size());
    }
    if (!text.ends_with(m_pieces.back()))
        return {};
    stars.push_back(text.substr(0, text.size() - m_pieces.back().size()));
    return stars;
}

} // namespace sightglass
