#pragma once

#include "ui/markdown/block.h"

namespace sightglass {

// Text in which nothing can hide. Characters that draw nothing or turn the text around are spelled out, and
// a long run of blanks is counted, each on a tint that the agent's own text cannot have.

/// `text` holds no line break.
void appendMarked(Text &line, std::string_view text, const TextStyle &style = {});

/// Lines of code, written a stretch at a time.
class MarkedLines
{
public:
    /// The lines that begin from here on are of this kind.
    void setKind(Text::Kind kind) { m_line.kind = kind; }
    /// Counts the lines that begin from here on; 0 stops counting.
    void number(int first = 1) { m_line.number = m_number = first; }

    void add(std::string_view text, const TextStyle &style = {});
    /// The line goes on in a row of its own.
    void breakRow();
    void endLine();
    /// One note stands for each run of blank lines.
    std::vector<Text> take();

private:
    std::vector<Text> m_rows;
    Text m_line;
    int m_number = 0;
};

/// The lines of what a tool gave back. Its blanks stay as they are, since they line up its columns.
std::vector<Text> markedOutput(const QString &text);
/// A paragraph, exactly as it was written.
Block markedBlock(std::string_view text);
/// Sightglass's own words, on a tint.
Block warningBlock(const QString &words);
std::vector<Block> markedMarkdown(std::string_view markdown);

} // namespace sightglass
