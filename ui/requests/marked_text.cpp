#include "ui/requests/marked_text.h"

#include "core/approvals/visible_text.h"
#include "ui/markdown/parser.h"
#include "ui/theme/wording.h"

#include <algorithm>

namespace sightglass {
namespace {

using Mark = TextStyle::Mark;

// Shorter runs line up comments and tables, and push nothing out of sight.
constexpr qsizetype fewestBlanks = 16;
constexpr qsizetype fewestIndentingBlanks = 48;
constexpr ptrdiff_t fewestBlankLines = 3;

void appendStyled(Text &line, const QString &text, const TextStyle &style)
{
    if (!text.isEmpty() && style != TextStyle())
        line.spans.push_back({int(line.string.size()), int(text.size()), style});
    line.string += text;
}

QString counted(qint64 count, Noun noun)
{
    return u'‹' + countText(count, noun) + u'›';
}

bool isBlank(uint character)
{
    return character == ' ' || character == '\t';
}

/// The selector that gives a sign its colour, or the joiner between two signs.
bool isPartOfAnEmoji(const QList<uint> &characters, qsizetype at)
{
    const auto isSign = [&](qsizetype index) {
        return QChar::category(characters.value(index)) == QChar::Symbol_Other;
    };
    return (characters[at] == 0xFE0F && isSign(at - 1)) || (characters[at] == 0x200D && isSign(at + 1));
}

enum class BlankRuns { Counted, Kept };

void appendWithMarks(Text &line, std::string_view text, const TextStyle &style, BlankRuns runs)
{
    const QList<uint> characters = charactersOf(text);
    QString plain;
    const auto appendMark = [&](const QString &words, Mark mark) {
        appendStyled(line, std::exchange(plain, {}), style);
        appendStyled(line, words, {.mark = mark});
    };
    for (qsizetype at = 0; at < characters.size();) {
        const auto next = characters.begin() + at;
        const qsizetype blanks = std::find_if_not(next, characters.end(), isBlank) - next;
        // A tab takes the room of four.
        const qsizetype room = blanks + 3 * std::count(next, next + blanks, '\t');
        const qsizetype taken = std::max<qsizetype>(blanks, 1);
        if (runs == BlankRuns::Counted
            && room >= (at == 0 && line.string.isEmpty() ? fewestIndentingBlanks : fewestBlanks))
            appendMark(counted(blanks, Noun::Blank), Mark::Blanks);
        else if (isHiddenCharacter(*next) && !isPartOfAnEmoji(characters, at))
            appendMark(*next == '\r' ? "\\r" : spelledOut(*next), Mark::Danger);
        else
            std::for_each(next, next + taken,
                          [&](char32_t each) { plain += QStringView(QChar::fromUcs4(each)); });
        at += taken;
    }
    appendStyled(line, plain, style);
}

Text withMarks(const Text &text)
{
    Text marked{.continues = text.continues};
    const auto copy = [&](int from, int to, TextStyle style) {
        // A formula keeps its source, because typesetting can lay one sign over another.
        style.maths = TextStyle::Maths::None;
        appendMarked(marked, text.string.sliced(from, to - from).replace(u'\n', u' ').toStdString(), style);
    };
    int at = 0;
    for (const Text::Span &span : text.spans) {
        copy(at, span.start, {});
        at = span.start + span.length;
        copy(span.start, at, span.style);
    }
    copy(at, int(text.string.size()), {});
    return marked;
}

} // namespace

void appendMarked(Text &line, std::string_view text, const TextStyle &style)
{
    appendWithMarks(line, text, style, BlankRuns::Counted);
}

std::vector<Text> markedOutput(const QString &text)
{
    std::vector<Text> lines = linesOf(text);
    const auto mayBeHidden = [](QChar each) { return each < u' ' || each > u'~'; };
    for (Text &line : lines) {
        if (std::ranges::any_of(std::as_const(line.string), mayBeHidden))
            appendWithMarks(line, std::exchange(line.string, {}).toStdString(), {}, BlankRuns::Kept);
    }
    return lines;
}

void MarkedLines::add(std::string_view text, const TextStyle &style)
{
    for (size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
        appendMarked(m_line, text.substr(0, end), style);
        endLine();
        text.remove_prefix(end + 1);
    }
    appendMarked(m_line, text, style);
}

void MarkedLines::breakRow()
{
    appendLine(m_rows, std::exchange(m_line, {.continues = true, .kind = m_line.kind}));
}

void MarkedLines::endLine()
{
    appendLine(m_rows, std::exchange(m_line, {.kind = m_line.kind, .number = m_number > 0 ? ++m_number : 0}));
}

std::vector<Text> MarkedLines::take()
{
    std::vector<Text> rows;
    for (auto row = m_rows.begin(); row != m_rows.end();) {
        const auto end = std::find_if(row, m_rows.end(), [kind = row->kind](const Text &each) {
            return each.kind != kind || !QStringView(each.string).trimmed().isEmpty();
        });
        if (end - row < fewestBlankLines) {
            rows.push_back(std::move(*row++));
        } else {
            appendStyled(rows.emplace_back(Text{.kind = row->kind}), counted(end - row, Noun::BlankLine),
                         {.mark = Mark::Blanks});
            row = end;
        }
    }
    m_rows.clear();
    return rows;
}

Block markedBlock(std::string_view text)
{
    MarkedLines lines;
    lines.add(text);
    lines.endLine();
    return {.texts = lines.take()};
}

Block warningBlock(const QString &words)
{
    Block block;
    appendMarked(block.texts.emplace_back(), words.toStdString(), {.mark = Mark::Danger});
    return block;
}

std::vector<Block> markedMarkdown(std::string_view markdown)
{
    std::vector<Block> blocks = parseMarkdown(markdown).blocks;
    for (Block &block : blocks) {
        block.wraps = block.kind == Block::Kind::Code;
        if (block.wraps)
            block.source = joinLines(block.texts);
        std::ranges::transform(block.texts, block.texts.begin(), withMarks);
    }
    return blocks;
}

} // namespace sightglass
