#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sightglass {

/// How well a pattern fits. In doubt a rule neither allows nor denies, and a person is asked.
enum class Match { No, Doubtful, Yes };

/// A text in which `*` stands for any characters, `\*` for a star and `\\` for a backslash.
class Wildcard
{
public:
    explicit Wildcard(std::string_view pattern);
    /// Takes the texts around the stars.
    explicit Wildcard(std::vector<std::string> pieces);

    /// The pattern that matches `text` alone.
    static std::string escaped(std::string_view text);

    /// One more than there are stars. Several stars in a row count as one.
    const std::vector<std::string> &pieces() const { return m_pieces; }
    /// What each star stands for in `text`, the earlier ones taking as little as they can. Linear in time.
    std::optional<std::vector<std::string_view>> starsIn(std::string_view text) const;
    bool matches(std::string_view text) const { return starsIn(text).has_value(); }

private:
    std::vector<std::string> m_pieces;
};

} // namespace sightglass
