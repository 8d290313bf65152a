#pragma once

#include "core/text/paged_text.h"

#include <QString>

#include <string_view>
#include <vector>

namespace sightglass {

struct TextStyle {
    enum class Mark {
        None,
        Danger, ///< A warning, or a character spelled out that would not be seen.
        Blanks, ///< It stands for a run of them.
        Added,
        Removed,
        Footnote, ///< A reference to one, such as "[^1]", which is also its link.
    };

    /// The span is the source of one formula, with its delimiters.
    enum class Maths {
        None,
        Closed,
        Unclosed,
        Growing, ///< Its end has yet to arrive.
    };

    bool bold = false;
    bool italic = false;
    bool struck = false;
    bool code = false;
    Mark mark = Mark::None;
    QString link;
    Maths maths = Maths::None;
    bool operator==(const TextStyle &) const = default;
};

/// The unit of layout: a line of a paragraph or of code, before wrapping, or a table's cell.
struct Text {
    struct Span {
        int start = 0;
        int length = 0;
        TextStyle style;
        bool operator==(const Span &) const = default;
    };

    /// Of a line of code.
    enum class Kind { Plain, Added, Removed, Note };

    QString string;
    std::vector<Span> spans; ///< In order; unstyled stretches have none.
    bool continues = false; ///< It is more of the line before, which is laid out in pieces.
    Kind kind = Kind::Plain;
    int number = 0; ///< For the gutter; 0 is none.
    bool operator==(const Text &) const = default;
};

/// A quotation, list item or footnote that a block lies in.
struct Container {
    enum class Kind { Quote, Bullet, Number, OpenTask, DoneTask, Footnote };
    enum class Alert { None, Note, Tip, Important, Warning, Caution };

    Kind kind = Kind::Quote;
    unsigned number = 0;
    bool begins = true; ///< The block is the first in it.
    Alert alert = Alert::None; ///< Of a quotation.
    QString label; ///< Of a footnote.
    bool operator==(const Container &) const = default;
};

/// Documents are flat lists of these, so that any one can be laid out without its neighbours.
struct Block {
    enum class Kind {
        Paragraph,
        Heading,
        Code,
        Table,
        Rule,
        AlertTitle,
        FoldStart, ///< Its text is the summary. The blocks up to its FoldEnd fold away.
        FoldEnd,
    };

    Kind kind = Kind::Paragraph;
    std::vector<Text> texts; ///< A table's cells go row by row, the header first.
    std::vector<Container> containers; ///< Outermost first.
    int level = 0; ///< Of a heading.
    std::vector<Qt::Alignment> columns; ///< Of a table.
    QString language; ///< Of code.
    QString label; ///< Stands above code.
    bool labelIsName = false; ///< It names the code's file or argument, and matters as much.
    QString caption; ///< Follows the label.
    QString source; ///< What Copy gives, if not the texts.
    PagedText whole; ///< If the code is only one part of it. Copy then gives this.
    size_t part = 0; ///< Which, counted from 0.
    int gutter = 0; ///< Room for this many digits and signs before each line.
    bool foldsLines = false; ///< Unless it shows all, notes stand for some of its lines.
    bool wraps = false; ///< Whether long lines of code wrap, or scroll sideways.
    int maxLines = 0; ///< Code beyond this many lines lies behind "Show all"; 0 is no limit.
    bool showsAll = false;
    bool startsFolded = false;

    bool isInList() const;
    bool operator==(const Block &) const = default;
};

/// A string of the core, with U+FFFD for whatever is not Unicode.
QString toQString(std::string_view text);

/// Adds a line to `texts`, in several pieces if it is very long.
void appendLine(std::vector<Text> &texts, Text line);
std::vector<Text> linesOf(QStringView text);
/// The inverse of linesOf().
QString joinLines(const std::vector<Text> &texts);

/// Text that is shown exactly as it is.
Block plainBlock(const QString &text);
/// Code, which wraps only if it is minified.
Block codeBlockOf(QStringView code);

} // namespace sightglass
