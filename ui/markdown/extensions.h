#pragma once

#include "ui/markdown/block.h"

#include <map>
#include <optional>
#include <set>

// What GitHub reads and md4c does not: footnotes, alerts and a few tags. Each function is given the rest of
// a line, and recognises only what that begins with.
namespace sightglass {

/// The length of the tag, or 0. `name` may begin with a slash.
size_t tagLength(std::string_view text, std::string_view name);
/// What stands between "[^" and "]", or nothing.
std::string_view footnoteLabelAt(std::string_view text);

struct AlertMark {
    Container::Alert alert = Container::Alert::None;
    std::string_view mark;
    QString title;
};
std::optional<AlertMark> alertAt(std::string_view text);

/// A copy of some Markdown, of the same length, in which md4c finds the right blocks. It would swallow a
/// footnote as the definition of a link, and so is given a list item; it would take `</details>` for one more
/// row of a table, and so is given a quoted heading. Text is read from the original, which leaves code as it
/// was.
class Disguise
{
public:
    struct Line {
        std::string_view footnoteLabel; ///< Empty for the end of a fold.
        size_t markEnd = 0; ///< The offset at which its own words begin.
    };

    explicit Disguise(std::string_view source);

    const std::string &text() const { return m_text; }
    /// The line whose first text md4c reports at that offset, or null.
    const Line *lineAt(size_t offset) const;
    bool definesFootnote(std::string_view label) const { return m_labels.contains(label); }

private:
    void disguiseLine(std::string_view line, size_t offset);

    std::string m_text;
    std::map<size_t, Line> m_lines;
    std::set<std::string_view> m_labels;
};

} // namespace sightglass
