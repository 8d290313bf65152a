#include "ui/markdown/parser.h"

#include "core/json/replace.h"
#include "core/json/text.h"
#include "ui/markdown/extensions.h"
#include "ui/markdown/formula_mask.h"
#include "ui/markdown/inline_builder.h"

#include <QRegularExpression>

#include <optional>
#include <span>

namespace sightglass {
namespace {

// Anything deeper would leave no room for the text.
constexpr size_t maxNesting = 10;
constexpr size_t longestRule = 4000;
constexpr size_t rereadingBudget = 2'000'000;

size_t lineStart(std::string_view source, size_t offset)
{
    return offset == 0 ? 0 : source.rfind('\n', offset - 1) + 1;
}

Qt::Alignment alignmentOf(MD_ALIGN align)
{
    if (align == MD_ALIGN_CENTER)
        return Qt::AlignHCenter;
    return align == MD_ALIGN_RIGHT ? Qt::AlignRight : Qt::AlignLeft;
}

class BlockBuilder
{
public:
    BlockBuilder(const FormulaMask &mask, const Disguise &disguise)
        : m_mask(mask)
        , m_source(mask.masked())
        , m_disguise(disguise)
    {
    }

    void enter(MD_BLOCKTYPE type, const void *detail);
    void leave(MD_BLOCKTYPE type);
    void addText(MD_TEXTTYPE type, std::string_view bytes);
    /// The text of a tight list's item comes with no paragraph around it.
    InlineBuilder &inlines();
    ParsedMarkdown take() { return std::move(m_result); }

private:
    struct List {
        bool ordered = false;
        unsigned next = 0;
    };

    Block &open(Block::Kind kind);
    void close();
    void enterItem(const MD_BLOCK_LI_DETAIL &item);
    void enterCode(const MD_BLOCK_CODE_DETAIL &code);
    void leaveContainer();
    std::string_view notePlace(std::string_view bytes);
    void keepExcessCells();

    std::string_view unmask(const Disguise::Line &line, size_t offset, size_t end);
    void addProse(std::string_view text);
    // Each returns how much of `text` it has taken, which is 0 unless that begins with its markup.
    size_t takeReference(std::string_view text);
    size_t takeAlert(std::string_view text);
    size_t takeFoldTag(std::string_view text);
    size_t takeTagOfSummary(std::string_view text);
    bool isAtBlockStart() const { return m_block->texts.empty() && m_inlines.isEmpty(); }
    void endParagraph();
    void endFold();
    void addMarker(Block::Kind kind, const QString &text, std::string_view source);

    const FormulaMask &m_mask;
    std::string_view m_source;
    const Disguise &m_disguise;
    ParsedMarkdown m_result;
    std::optional<Block> m_block;
    InlineBuilder m_inlines;
    std::string m_code;
    bool m_isFenced = false;
    std::vector<Container> m_containers;
    std::vector<List> m_lists;
    std::optional<size_t> m_blockWithoutStart;
    std::optional<size_t> m_textEnd;
};

void BlockBuilder::enter(MD_BLOCKTYPE type, const void *detail)
{
    switch (type) {
    case MD_BLOCK_QUOTE:
        close();
        if (m_containers.empty())
            m_blockWithoutStart = m_result.blocks.size();
        m_containers.push_back({});
        break;
    case MD_BLOCK_UL:
        m_lists.push_back({});
        break;
    case MD_BLOCK_OL:
        m_lists.push_back({true, static_cast<const MD_BLOCK_OL_DETAIL *>(detail)->start});
        break;
    case MD_BLOCK_LI:
        enterItem(*static_cast<const MD_BLOCK_LI_DETAIL *>(detail));
        break;
    case MD_BLOCK_HR:
        open(Block::Kind::Rule);
        break;
    case MD_BLOCK_H:
        open(Block::Kind::Heading).level = int(static_cast<const MD_BLOCK_H_DETAIL *>(detail)->level);
        break;
    case MD_BLOCK_CODE:
        enterCode(*static_cast<const MD_BLOCK_CODE_DETAIL *>(detail));
        break;
    case MD_BLOCK_P:
        open(Block::Kind::Paragraph);
        break;
    case MD_BLOCK_TABLE:
        open(Block::Kind::Table);
        break;
    case MD_BLOCK_TR:
        m_textEnd.reset();
        break;
    case MD_BLOCK_TH:
        m_block->columns.push_back(alignmentOf(static_cast<const MD_BLOCK_TD_DETAIL *>(detail)->align));
        break;
    default:
        break;
    }
}

void BlockBuilder::leave(MD_BLOCKTYPE type)
{
    switch (type) {
    case MD_BLOCK_QUOTE:
    case MD_BLOCK_LI:
        leaveContainer();
        break;
    case MD_BLOCK_UL:
    case MD_BLOCK_OL:
        m_lists.pop_back();
        break;
    case MD_BLOCK_TH:
    case MD_BLOCK_TD:
        m_block->texts.push_back(m_inlines.take());
        break;
    case MD_BLOCK_TR:
        keepExcessCells();
        break;
    case MD_BLOCK_THEAD:
    case MD_BLOCK_TBODY:
        break;
    default:
        close();
    }
}

void BlockBuilder::addText(MD_TEXTTYPE type, std::string_view bytes)
{
    const bool isBreak = type == MD_TEXT_BR || type == MD_TEXT_SOFTBR;
    // The line may have ended its block already, with a tag.
    if (isBreak && !m_block)
        return;
    InlineBuilder &line = inlines();
    bytes = notePlace(bytes);
    if (!m_block)
        return;
    if (m_block->kind == Block::Kind::Code) {
        m_code += m_mask.original(bytes);
    } else if (isBreak && m_block->kind == Block::Kind::FoldStart) {
        line.add(type, line.isEmpty() ? "" : " ");
    } else if (isBreak) {
        appendLine(m_block->texts, line.take());
    } else if (type == MD_TEXT_NORMAL) {
        addProse(bytes);
    } else if (type == MD_TEXT_CODE && m_block->kind == Block::Kind::Table) {
        std::string code(m_mask.original(bytes));
        replaceAll(code, "\\|", "|");
        line.add(type, code);
    } else {
        m_mask.addTo(line, type, bytes);
    }
}

InlineBuilder &BlockBuilder::inlines()
{
    if (m_block)
        return m_inlines;
    open(Block::Kind::Paragraph);
    // What follows a tag is still the same paragraph to md4c, and cannot be read apart from it.
    if (m_containers.empty())
        m_blockWithoutStart.reset();
    return m_inlines;
}

Block &BlockBuilder::open(Block::Kind kind)
{
    close();
    if (m_containers.empty())
        m_blockWithoutStart = m_result.blocks.size();
    const auto shown = std::span(m_containers).first(std::min(m_containers.size(), maxNesting));
    m_block = Block{.kind = kind, .containers = {shown.begin(), shown.end()}};
    for (Container &container : shown)
        container.begins = false;
    return *m_block;
}

void BlockBuilder::close()
{
    if (!m_block)
        return;
    if (m_block->kind == Block::Kind::Code) {
        if (m_code.ends_with('\n'))
            m_code.pop_back();
        Block code = codeBlockOf(toQString(std::exchange(m_code, {})));
        m_block->texts = std::move(code.texts);
        m_block->wraps = code.wraps;
    } else if (m_block->kind != Block::Kind::Table) {
        appendLine(m_block->texts, m_inlines.take());
    }
    if (m_block->kind == Block::Kind::FoldStart)
        m_block->source += "<summary>" + joinLines(m_block->texts) + "</summary>";
    m_result.blocks.push_back(std::move(*m_block));
    m_block.reset();
    m_inlines = {};
    m_isFenced = false;
}

void BlockBuilder::enterItem(const MD_BLOCK_LI_DETAIL &item)
{
    close();
    if (m_containers.empty())
        m_blockWithoutStart = m_result.blocks.size();
    using enum Container::Kind;
    List &list = m_lists.back();
    Container container{.kind = list.ordered ? Number : Bullet, .number = list.ordered ? list.next++ : 0};
    if (item.is_task)
        container.kind = item.task_mark == ' ' ? OpenTask : DoneTask;
    m_containers.push_back(container);
}

void BlockBuilder::enterCode(const MD_BLOCK_CODE_DETAIL &code)
{
    Block &block = open(Block::Kind::Code);
    block.language = InlineBuilder::decode(code.lang);
    block.label = InlineBuilder::decode(code.info);
    m_isFenced = code.fence_char != 0;
}

void BlockBuilder::leaveContainer()
{
    // An empty item still shows its marker.
    if (m_containers.back().begins && m_containers.size() <= maxNesting)
        open(Block::Kind::Paragraph);
    close();
    m_containers.pop_back();
}

/// Returns the same bytes of the source itself, less those that were a disguise for something else.
std::string_view BlockBuilder::notePlace(std::string_view bytes)
{
    // Line ends and indentation point at md4c's own constants.
    constexpr std::less<> precedes;
    const char *const parsed = m_disguise.text().data();
    if (precedes(bytes.data(), parsed) || !precedes(bytes.data(), parsed + m_source.size()))
        return bytes;
    const size_t offset = bytes.data() - parsed;
    m_textEnd = offset + bytes.size();
    if (const auto block = std::exchange(m_blockWithoutStart, {})) {
        const size_t line = lineStart(m_source, offset);
        m_result.starts.push_back({*block, m_isFenced && line > 0 ? lineStart(m_source, line - 1) : line});
    }
    const Disguise::Line *line = m_block->kind == Block::Kind::Code ? nullptr : m_disguise.lineAt(offset);
    return line ? unmask(*line, offset, *m_textEnd) : m_source.substr(offset, bytes.size());
}

/// GitHub drops the cells that a row has beyond its header's. Here they join the last cell.
void BlockBuilder::keepExcessCells()
{
    if (!m_textEnd)
        return;
    std::string_view rest = m_source.substr(*m_textEnd);
    rest = rest.substr(0, rest.find_first_of("\r\n"));
    const size_t first = rest.find_first_not_of("| \t", rest.find('|'));
    if (first != std::string_view::npos) {
        const size_t end = rest.find_last_not_of("| \t") + 1;
        m_block->texts.back().string += " | " + toQString(m_mask.original(rest.substr(first, end - first)));
    }
}

std::string_view BlockBuilder::unmask(const Disguise::Line &line, size_t offset, size_t end)
{
    if (line.footnoteLabel.empty() && m_block->kind == Block::Kind::Heading && !m_containers.empty()) {
        endFold();
        m_result.blocks.back().containers.pop_back();
    } else if (!m_block->containers.empty() && m_containers.size() <= maxNesting) {
        m_containers.back().kind = m_block->containers.back().kind = Container::Kind::Footnote;
        m_containers.back().label = m_block->containers.back().label = toQString(line.footnoteLabel);
    } else {
        return m_source.substr(offset, end - offset);
    }
    return afterWhitespace(m_source.substr(0, end).substr(std::min(line.markEnd, end)));
}

void BlockBuilder::addProse(std::string_view text)
{
    while (!text.empty()) {
        InlineBuilder &line = inlines();
        size_t taken = 0;
        if (text.starts_with("[^"))
            taken = takeReference(text);
        else if (text.starts_with("[!"))
            taken = takeAlert(text);
        else if (text.starts_with('<') && m_block->kind == Block::Kind::Paragraph)
            taken = takeFoldTag(text);
        else if (text.starts_with('<') && m_block->kind == Block::Kind::FoldStart)
            taken = takeTagOfSummary(text);
        else if (m_block->kind == Block::Kind::Table) {
            taken = tagLength(text, "br");
            if (taken > 0)
                line.add(MD_TEXT_BR, "\u2028");
        }
        if (taken == 0) {
            taken = std::min(text.find_first_of("<[", 1), text.size());
            m_mask.addTo(line, MD_TEXT_NORMAL, text.substr(0, taken));
        }
        text.remove_prefix(taken);
        if (!m_block)
            text = afterWhitespace(text);
    }
}

size_t BlockBuilder::takeReference(std::string_view text)
{
    // A number is a reference before its note has arrived, but "[^abc]" may be a regular expression.
    const std::string_view label = footnoteLabelAt(text);
    const bool isNumber = label.find_first_not_of("0123456789") == std::string_view::npos;
    if (label.empty() || !(isNumber || m_disguise.definesFootnote(label)))
        return 0;
    const std::string_view reference = text.substr(0, label.size() + 3);
    m_inlines.addFootnoteReference(reference);
    return reference.size();
}

size_t BlockBuilder::takeAlert(std::string_view text)
{
    const std::vector<Container> &around = m_block->containers;
    const bool beginsQuote = m_block->kind == Block::Kind::Paragraph && isAtBlockStart() && !around.empty()
                          && around.back().kind == Container::Kind::Quote && around.back().begins;
    const std::optional<AlertMark> found = beginsQuote ? alertAt(text) : std::nullopt;
    if (!found)
        return 0;
    m_containers[around.size() - 1].alert = found->alert;
    endParagraph();
    addMarker(Block::Kind::AlertTitle, found->title, found->mark);
    return found->mark.size();
}

/// Tags count only where they stand as a block's would, and not in a sentence about them.
size_t BlockBuilder::takeFoldTag(std::string_view text)
{
    const auto isLineEnd = [](std::string_view rest) { return trimmed(rest).empty(); };
    if (const size_t length = tagLength(text, "/details"); length > 0) {
        const bool followsMark = m_inlines.isEmpty();
        const std::string_view after = m_source.substr(*m_textEnd, 1);
        if (!followsMark && !(isLineEnd(text.substr(length)) && isLineEnd(after)))
            return 0;
        endFold();
        return length;
    }
    if (const size_t length = tagLength(text, "details"); length > 0 && m_inlines.isEmpty()) {
        const std::string_view rest = afterWhitespace(text.substr(length));
        if (rest.empty() ? !isLineEnd(m_source.substr(*m_textEnd, 1)) : tagLength(rest, "summary") == 0)
            return 0;
        endParagraph();
        addMarker(Block::Kind::FoldStart, QObject::tr("Details"), text.substr(0, length));
        m_result.blocks.back().startsFolded = text.substr(0, length).find(" open") == std::string_view::npos;
        return length;
    }
    std::vector<Block> &blocks = m_result.blocks;
    const size_t length = tagLength(text, "summary");
    if (length == 0 || !isAtBlockStart() || blocks.empty() || blocks.back().kind != Block::Kind::FoldStart
        || blocks.back().source.contains(u"<summary>"))
        return 0;
    endParagraph();
    m_block = std::move(blocks.back());
    blocks.pop_back();
    m_block->texts.clear();
    while (!m_result.starts.empty() && m_result.starts.back().block > blocks.size())
        m_result.starts.pop_back();
    return length;
}

size_t BlockBuilder::takeTagOfSummary(std::string_view text)
{
    if (const size_t length = tagLength(text, "/summary"); length > 0) {
        close();
        return length;
    }
    // A summary is bold already.
    return std::max(
        {tagLength(text, "b"), tagLength(text, "/b"), tagLength(text, "strong"), tagLength(text, "/strong")});
}

/// Where markup begins a line, that line is no part of the paragraph, which may then be nothing at all.
void BlockBuilder::endParagraph()
{
    if (isAtBlockStart()) {
        for (size_t index = 0; index < m_block->containers.size(); ++index)
            m_containers[index].begins = m_block->containers[index].begins;
    } else {
        if (!m_inlines.isEmpty())
            appendLine(m_block->texts, m_inlines.take());
        m_result.blocks.push_back(std::move(*m_block));
    }
    m_block.reset();
    m_inlines = {};
}

void BlockBuilder::endFold()
{
    endParagraph();
    addMarker(Block::Kind::FoldEnd, "</details>", "</details>");
}

void BlockBuilder::addMarker(Block::Kind kind, const QString &text, std::string_view source)
{
    Block &block = open(kind);
    block.texts = {{text}};
    block.source = toQString(source);
    m_result.blocks.push_back(*std::exchange(m_block, {}));
    m_blockWithoutStart.reset();
}

BlockBuilder &builderOf(void *userData)
{
    return *static_cast<BlockBuilder *>(userData);
}

constexpr MD_PARSER callbacks{
    .flags = MD_DIALECT_GITHUB | MD_FLAG_NOHTML,
    .enter_block =
        [](MD_BLOCKTYPE type, void *detail, void *userData) {
            builderOf(userData).enter(type, detail);
            return 0;
        },
    .leave_block =
        [](MD_BLOCKTYPE type, void *, void *userData) {
            builderOf(userData).leave(type);
            return 0;
        },
    .enter_span =
        [](MD_SPANTYPE type, void *detail, void *userData) {
            builderOf(userData).inlines().enter(type, detail);
            return 0;
        },
    .leave_span =
        [](MD_SPANTYPE type, void *, void *userData) {
            builderOf(userData).inlines().leave(type);
            return 0;
        },
    .text =
        [](MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *userData) {
            builderOf(userData).addText(type, {text, size});
            return 0;
        },
};

ParsedMarkdown parseAsWritten(std::string_view source)
{
    // md4c 0.4.8 looks one byte past the end, and overruns its lines if that byte closes a link.
    const FormulaMask mask(source);
    const Disguise disguise(mask.masked());
    const std::string &terminated = disguise.text();
    BlockBuilder builder(mask, disguise);
    if (md_parse(terminated.c_str(), MD_SIZE(terminated.size()), &callbacks, &builder) != 0)
        return {.blocks = {plainBlock(toQString(source))}};
    return builder.take();
}

/// Whether it reads like a table whose second line has too few dashes for md4c 0.4.8, which wants three to a
/// cell.
bool isMissedTable(const Block &block)
{
    static const QRegularExpression rule(R"(^(?=.*\|)\|?( *:?-+:? *\|)*+( *:?-+:?)?$)");
    return block.kind == Block::Kind::Paragraph && block.texts.size() > 1
        && block.texts[1].string.contains(u'-') && rule.match(block.texts[1].string).hasMatch();
}

/// Each such table is given more dashes and the whole is read again, for as long as `budget` bytes allow.
ParsedMarkdown parseWithMissedTables(std::string_view source, size_t budget)
{
    ParsedMarkdown parsed = parseAsWritten(source);
    for (const auto &[block, offset] : parsed.starts) {
        const size_t cost = std::max(source.size(), longestRule);
        if (cost > budget || !isMissedTable(parsed.blocks[block]))
            continue;
        const size_t start = std::min(source.find('\n', offset), source.size());
        const size_t length = std::min(source.find('\n', start + 1), source.size()) - start;
        std::string rule(source.substr(start, std::min(length, longestRule)));
        replaceAll(rule, "-", "---");
        const std::vector<Block> alone =
            parseAsWritten(std::string(source.substr(offset, start - offset)) + rule).blocks;
        if (length > longestRule || alone.empty() || alone.back().kind != Block::Kind::Table)
            continue;
        ParsedMarkdown mended =
            parseWithMissedTables(std::string(source).replace(start, length, rule), budget - cost);
        for (ParsedMarkdown::Start &later : mended.starts)
            later.offset -= later.offset >= start + rule.size() ? rule.size() - length : 0;
        return mended;
    }
    return parsed;
}

} // namespace

ParsedMarkdown parseMarkdown(std::string_view source)
{
    return parseWithMissedTables(source, rereadingBudget);
}

} // namespace sightglass
