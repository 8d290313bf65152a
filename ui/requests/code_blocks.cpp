#include "ui/requests/code_blocks.h"

#include "core/approvals/shell_command.h"
#include "core/compare/common_subsequence.h"
#include "core/compare/word_difference.h"
#include "core/json/text.h"
#include "ui/markdown/language.h"
#include "ui/requests/marked_text.h"
#include "ui/theme/wording.h"

#include <algorithm>
#include <array>

namespace sightglass {
namespace {

using Lines = std::span<const std::string_view>;

constexpr size_t contextLines = 3;

int digitsFor(size_t lineCount)
{
    return int(std::to_string(lineCount).size());
}

bool isOnlyAKeyword(const ShellCommand &command)
{
    constexpr std::array<std::string_view, 6> keywords{"do", "done", "then", "else", "fi", "}"};
    return command.words.size() == 1 && std::ranges::count(keywords, command.words.front()) > 0;
}

void addCommands(MarkedLines &lines, std::string_view script)
{
    size_t at = 0;
    for (const ShellCommand &command : commandsIn(script)) {
        if (command.begin < at || command.end == command.begin || isOnlyAKeyword(command))
            continue;
        const std::string_view before = script.substr(at, command.begin - at);
        lines.add(before);
        const size_t last = before.find_last_not_of(" \t");
        if (last != std::string_view::npos
            && std::string_view(";&|").find(before[last]) != std::string_view::npos)
            lines.breakRow();
        at = std::min(script.find_first_of(" \t\n;&|()`<>#", command.begin), script.size());
        lines.add(script.substr(command.begin, at - command.begin), {.bold = true});
    }
    lines.add(script.substr(at));
}

class DiffWriter
{
public:
    explicit DiffWriter(Unchanged unchanged, Numbers numbers = Numbers::Hidden)
        : m_unchanged(unchanged)
        , m_numbers(numbers)
    {
    }

    /// Keeps `head` and `tail` lines at its ends in sight.
    void addUnchanged(Lines lines, size_t head = contextLines, size_t tail = contextLines)
    {
        const bool isLong = lines.size() > head + tail + 1;
        m_folds = m_folds || isLong;
        if (!isLong || m_unchanged == Unchanged::Shown)
            return addLines(lines, Text::Kind::Plain);
        addLines(lines.first(head), Text::Kind::Plain);
        addNote("⋯ " + countText(qint64(lines.size() - head - tail), Noun::UnchangedLine).toStdString());
        pass(Text::Kind::Plain, lines.size() - head - tail);
        addLines(lines.last(tail), Text::Kind::Plain);
    }

    void addChange(Lines removed, Lines added)
    {
        m_removed += removed.size();
        m_added += added.size();
        const std::vector<Passage> passages = passagesWorthMarking(removed, added);
        if (passages.empty()) {
            addLines(removed, Text::Kind::Removed);
            addLines(added, Text::Kind::Added);
        } else {
            addSide(passages, &Passage::left, Text::Kind::Removed, TextStyle::Mark::Removed);
            pass(Text::Kind::Removed, removed.size());
            addSide(passages, &Passage::right, Text::Kind::Added, TextStyle::Mark::Added);
            pass(Text::Kind::Added, added.size());
        }
    }

    void addNote(std::string_view note) { addLines({&note, 1}, Text::Kind::Note); }

    Block take()
    {
        return {.kind = Block::Kind::Code,
                .texts = m_lines.take(),
                .caption = QString("+%1 −%2").arg(m_added).arg(m_removed),
                .gutter = m_numbers == Numbers::Shown ? digitsFor(std::max(m_at.left, m_at.right)) + 2 : 1,
                .foldsLines = m_folds};
    }

private:
    /// None if little is the same, when marks would only be noise.
    static std::vector<Passage> passagesWorthMarking(Lines removed, Lines added)
    {
        if (removed.empty() || added.empty())
            return {};
        const auto joined = [](Lines lines) {
            std::string text;
            for (const std::string_view line : lines)
                text.append(line).push_back('\n');
            return text;
        };
        const std::string left = joined(removed);
        const std::string right = joined(added);
        std::vector<Passage> passages = wordDifference(left, right);
        size_t same = 0;
        for (const Passage &passage : passages)
            same += passage.differs ? 0 : passage.left.size();
        return 4 * same >= std::max(left.size(), right.size()) ? passages : std::vector<Passage>();
    }

    void addSide(const std::vector<Passage> &passages, std::string Passage::*side, Text::Kind kind,
                 TextStyle::Mark mark)
    {
        begin(kind);
        for (const Passage &passage : passages)
            m_lines.add(passage.*side, {.mark = passage.differs ? mark : TextStyle::Mark::None});
    }

    void addLines(Lines lines, Text::Kind kind)
    {
        begin(kind);
        for (const std::string_view line : lines) {
            m_lines.add(line);
            m_lines.endLine();
        }
        pass(kind, lines.size());
    }

    void begin(Text::Kind kind)
    {
        const bool isNumbered = m_numbers == Numbers::Shown && kind != Text::Kind::Note;
        m_lines.setKind(kind);
        m_lines.number(isNumbered ? int(kind == Text::Kind::Removed ? m_at.left : m_at.right) + 1 : 0);
    }

    void pass(Text::Kind kind, size_t count)
    {
        m_at.left += kind == Text::Kind::Plain || kind == Text::Kind::Removed ? count : 0;
        m_at.right += kind == Text::Kind::Plain || kind == Text::Kind::Added ? count : 0;
    }

    Unchanged m_unchanged;
    Numbers m_numbers;
    CommonItem m_at; ///< How many lines of each side have been passed.
    MarkedLines m_lines;
    size_t m_removed = 0;
    size_t m_added = 0;
    bool m_folds = false;
};

/// Whether the lines begin with a unified diff's two that name a file, and not with a change that looks so.
bool beginsWithFileNames(Lines lines)
{
    return lines.size() > 2 && lines[0].starts_with("--- ") && lines[1].starts_with("+++ ")
        && lines[2].starts_with("@@");
}

/// The file that the patch turns to at the first of these lines; empty if it does not.
std::string_view fileNamedBy(Lines lines)
{
    for (const std::string_view opener : {"*** Update File: ", "*** Add File: ", "*** Delete File: "}) {
        if (lines.front().starts_with(opener))
            return lines.front().substr(opener.size());
    }
    std::string_view name;
    if (lines.front().starts_with("diff --git "))
        name = lines.front().substr(std::min(lines.front().rfind(" b/") + 1, lines.front().size()));
    else if (beginsWithFileNames(lines))
        name = lines[lines[1].starts_with("+++ /dev/null") ? 0 : 1].substr(4);
    name = trimmed(name.substr(0, name.find('\t')));
    return name.starts_with("a/") || name.starts_with("b/") ? name.substr(2) : name;
}

/// Takes the lines at the front that have this sign, and gives them without it.
std::vector<std::string_view> takeSigned(Lines &lines, char sign)
{
    std::vector<std::string_view> taken;
    for (; !lines.empty() && lines.front().starts_with(sign) && !beginsWithFileNames(lines);
         lines = lines.subspan(1))
        taken.push_back(lines.front().substr(1));
    return taken;
}

} // namespace

std::vector<std::string_view> splitLines(std::string_view text)
{
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
    }
    return lines;
}

Block textBlock(std::string_view text, const QString &language)
{
    const size_t lineCount = std::ranges::count(text, '\n') + 1;
    MarkedLines lines;
    lines.number();
    if (languageNamed(language) == languageNamed("shell"))
        addCommands(lines, text);
    else
        lines.add(text);
    lines.endLine();
    std::vector<Text> rows = lines.take();
    const int gutter = rows.size() > 1 ? digitsFor(lineCount) : 0;
    return {.kind = Block::Kind::Code,
            .texts = std::move(rows),
            .language = language,
            .source = toQString(text),
            .gutter = gutter};
}

Block diffBlock(std::string_view before, std::string_view after, Unchanged unchanged, Numbers numbers)
{
    std::vector<std::string_view> left = splitLines(before);
    std::vector<std::string_view> right = splitLines(after);
    // A last line break that only one side has is a change too.
    if (!before.empty() && !after.empty() && before.ends_with('\n') != after.ends_with('\n'))
        (before.ends_with('\n') ? left : right).emplace_back();

    const std::vector<CommonItem> matches = commonSubsequence(left, right);
    DiffWriter diff(unchanged, numbers);
    CommonItem at;
    const auto addChangeUpTo = [&](CommonItem end) {
        diff.addChange(Lines(left).subspan(at.left, end.left - at.left),
                       Lines(right).subspan(at.right, end.right - at.right));
    };
    const CommonItem end{left.size(), right.size()};
    for (auto match = matches.begin(); match != matches.end();) {
        const CommonItem first = *match;
        addChangeUpTo(first);
        for (at = first; match != matches.end() && *match == at; ++match)
            at = {at.left + 1, at.right + 1};
        diff.addUnchanged(Lines(left).subspan(first.left, at.left - first.left),
                          first == CommonItem() ? 0 : contextLines, at == end ? 0 : contextLines);
    }
    addChangeUpTo(end);
    Block block = diff.take();
    block.source = toQString(after);
    return block;
}

Block newFileBlock(std::string_view content)
{
    MarkedLines lines;
    lines.number();
    lines.setKind(Text::Kind::Added);
    lines.add(content);
    if (!content.empty() && !content.ends_with('\n'))
        lines.endLine();
    const size_t lineCount = splitLines(content).size();
    return {.kind = Block::Kind::Code,
            .texts = lines.take(),
            .caption = QString("+%1").arg(lineCount),
            .source = toQString(content),
            .gutter = digitsFor(lineCount) + 2};
}

bool isPatch(std::string_view text)
{
    text = trimmed(text);
    return text.starts_with("*** Begin Patch\n") || text.starts_with("diff --git ")
        || text.starts_with("@@ -")
        || ((text.starts_with("--- ") || text.starts_with("Index: "))
            && text.find("\n@@") != std::string_view::npos);
}

std::vector<Block> patchBlocks(std::string_view patch, Unchanged unchanged)
{
    const std::vector<std::string_view> all = splitLines(patch);
    const QString source = toQString(patch);
    std::vector<Block> blocks;
    DiffWriter diff(unchanged);
    std::string_view file;
    const auto endFile = [&] {
        Block &block = blocks.emplace_back(std::exchange(diff, DiffWriter(unchanged)).take());
        block.label = toQString(file);
        block.source = source;
    };
    for (Lines lines = all; !lines.empty();) {
        if (const std::string_view next = fileNamedBy(lines); !next.empty() && next != file) {
            if (!file.empty())
                endFile();
            file = next;
        }
        const size_t left = lines.size();
        diff.addUnchanged(takeSigned(lines, ' '));
        const std::vector<std::string_view> removed = takeSigned(lines, '-');
        diff.addChange(removed, takeSigned(lines, '+'));
        // What is no part of a hunk stays in sight: a rename, a new mode, or words that belong in no patch.
        for (int notes = lines.size() < left ? 0 : beginsWithFileNames(lines) ? 2 : 1; notes > 0; --notes) {
            diff.addNote(lines.front());
            lines = lines.subspan(1);
        }
    }
    endFile();
    return blocks;
}

} // namespace sightglass
