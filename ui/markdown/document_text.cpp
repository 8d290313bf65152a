#include "ui/markdown/document_text.h"

#include "ui/markdown/containers.h"
#include "ui/markdown/document.h"

#include <QTextBoundaryFinder>

namespace sightglass {
namespace {

QStringView separatorBefore(const Block &block, int text)
{
    if (block.texts[text].continues)
        return {};
    return !block.columns.empty() && text % block.columns.size() != 0 ? u"\t" : u"\n";
}

QString textInBlock(const Block &block, int index, const TextRange &range)
{
    if (!block.whole.empty() && range.from.block < index && range.to.block > index)
        return toQString(block.whole.read());
    QString result;
    bool isFirst = true;
    for (int text = 0; text < int(block.texts.size()); ++text) {
        const QString &string = block.texts[text].string;
        if (const auto part = range.within(index, text, int(string.size()))) {
            if (!std::exchange(isFirst, false))
                result += separatorBefore(block, text);
            result += QStringView(string).sliced(part->first, part->second - part->first);
        }
    }
    return block.kind == Block::Kind::Table ? result.replace(QChar::LineSeparator, "<br>") : result;
}

/// With the markup that was not shown, for a selection that goes beyond the block.
QString withMarkup(const Block &block, QString text)
{
    if (block.kind == Block::Kind::Code)
        return text;
    if (!block.source.isNull())
        text = block.source;
    return containerPrefix(block) + text.replace(u'\n', u'\n' + containerPrefix(block, false));
}

QString separatorBetween(const Block &previous, const Block &block)
{
    if (previous.kind == Block::Kind::AlertTitle && !block.containers.empty()
        && !block.containers.front().begins)
        return "\n";
    if (block.isInList() && previous.isInList())
        return "\n";
    const bool staysInQuote =
        !block.containers.empty() && !block.containers.front().begins && block.kind != Block::Kind::Code;
    return staysInQuote ? "\n>\n" : "\n\n";
}

const Text *textAt(const Document &document, TextPosition position)
{
    if (position.block < 0 || position.block >= document.blockCount())
        return nullptr;
    const std::vector<Text> &texts = document.blockAt(position.block).texts;
    return position.text < int(texts.size()) ? &texts[position.text] : nullptr;
}

} // namespace

QString textIn(const Document &document, const TextRange &range)
{
    QString result;
    const int last = std::min(range.to.block, document.blockCount() - 1);
    for (int index = std::max(range.from.block, 0); index <= last; ++index) {
        const Block &block = document.blockAt(index);
        const QString text = textInBlock(block, index, range);
        if (text.isEmpty())
            continue;
        if (!result.isEmpty())
            result += separatorBetween(document.blockAt(index - 1), block);
        // Words picked from inside one item are wanted without its marker.
        const bool fromItsStart = range.from <= TextPosition{index} && range.from.block != range.to.block;
        result += fromItsStart ? withMarkup(block, text) : text;
    }
    return result;
}

TextRange wordAt(const Document &document, TextPosition position)
{
    const Text *text = textAt(document, position);
    if (!text || text->string.isEmpty())
        return {position, position};
    for (const auto &[start, length, style] : text->spans) {
        if (style.maths != TextStyle::Maths::None && position.offset >= start
            && position.offset <= start + length)
            return {{position.block, position.text, start}, {position.block, position.text, start + length}};
    }
    QTextBoundaryFinder finder(QTextBoundaryFinder::Word, text->string);
    finder.setPosition(std::min<qsizetype>(position.offset, text->string.size() - 1));
    const int end = int(finder.toNextBoundary());
    return {{position.block, position.text, int(finder.toPreviousBoundary())},
            {position.block, position.text, end}};
}

TextRange lineAt(const Document &document, TextPosition position)
{
    const Text *text = textAt(document, position);
    if (!text)
        return TextRange::all();
    return {{position.block, position.text, 0}, {position.block, position.text, int(text->string.size())}};
}

} // namespace sightglass
