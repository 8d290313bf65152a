#include "ui/markdown/block.h"

#include "core/json/text.h"

#include <algorithm>

namespace sightglass {
namespace {

// A piece is laid out again whenever it grows, at about 0.3 ms for each thousand characters.
constexpr int maxPieceLength = 4000;
// Nobody reads minified code sideways, and a screen of such lines takes too long to lay out.
constexpr int longestUnwrappedLine = 400;

/// Looks only at the piece itself, so that the cut stays where it is while the line grows.
int pieceEnd(const QString &string, int start)
{
    if (string.size() - start <= maxPieceLength)
        return int(string.size());
    constexpr int half = maxPieceLength / 2;
    const QStringView secondHalf = QStringView(string).sliced(start + half, half);
    for (const QStringView boundary : {QStringView(u". "), QStringView(u" "), QStringView(u",")}) {
        if (const qsizetype found = secondHalf.lastIndexOf(boundary); found >= 0)
            return int(start + half + found + boundary.size());
    }
    return start + maxPieceLength - (secondHalf.back().isHighSurrogate() ? 1 : 0);
}

/// A formula that is cut in two could not be typeset.
int beforeFormulaAt(int end, int start, const std::vector<Text::Span> &spans)
{
    const auto span = std::ranges::partition_point(
        spans, [end](const Text::Span &each) { return each.start + each.length <= end; });
    const bool isFormula = span != spans.end() && span->style.maths != TextStyle::Maths::None;
    return isFormula && span->start > start ? std::min(span->start, end) : end;
}

} // namespace

bool Block::isInList() const
{
    return std::ranges::any_of(containers,
                               [](const Container &each) { return each.kind != Container::Kind::Quote; });
}

QString toQString(std::string_view text)
{
    if (isValidUtf8(text))
        return QString::fromUtf8(text.data(), qsizetype(text.size()));
    return QString::fromStdString(toValidUtf8(text));
}

void appendLine(std::vector<Text> &texts, Text line)
{
    if (line.string.size() <= maxPieceLength) {
        texts.push_back(std::move(line));
        return;
    }
    auto span = line.spans.cbegin();
    for (int start = 0; start < line.string.size();) {
        const int end = beforeFormulaAt(pieceEnd(line.string, start), start, line.spans);
        Text piece{.string = line.string.sliced(start, end - start),
                   .continues = line.continues || start > 0,
                   .kind = line.kind,
                   .number = start > 0 ? 0 : line.number};
        for (; span != line.spans.cend() && span->start < end; ++span) {
            const int from = std::max(span->start, start);
            const int to = span->start + span->length;
            piece.spans.push_back({from - start, std::min(to, end) - from, span->style});
            if (to > end)
                break;
        }
        texts.push_back(std::move(piece));
        start = end;
    }
}

std::vector<Text> linesOf(QStringView text)
{
    std::vector<Text> texts;
    for (const QStringView line : text.tokenize(u'\n'))
        appendLine(texts, {.string = (line.endsWith(u'\r') ? line.chopped(1) : line).toString()});
    return texts;
}

QString joinLines(const std::vector<Text> &texts)
{
    QString joined;
    for (const Text &text : texts) {
        if (&text != &texts.front() && !text.continues)
            joined += u'\n';
        joined += text.string;
    }
    return joined;
}

Block plainBlock(const QString &text)
{
    return {.texts = linesOf(text)};
}

Block codeBlockOf(QStringView code)
{
    Block block{.kind = Block::Kind::Code, .texts = linesOf(code)};
    block.wraps = std::ranges::any_of(
        block.texts, [](const Text &line) { return line.string.size() > longestUnwrappedLine; });
    return block;
}

} // namespace sightglass
