#include "tests/fuzz/targets/targets.h"

#include "core/approvals/allow_pattern.h"
#include "core/approvals/deny_pattern.h"
#include "core/approvals/json_schema.h"
#include "core/compare/report.h"
#include "core/debugger/call_details.h"
#include "core/debugger/chrome_trace.h"
#include "core/debugger/indexer.h"
#include "core/debugger/sharing.h"
#include "core/debugger/spending.h"
#include "core/events/call_arguments.h"
#include "core/journal/framer.h"
#include "core/json/history_parser.h"
#include "core/json/patch.h"
#include "core/json/patch_between.h"
#include "core/json/stream_parser.h"
#include "core/json/text.h"
#include "core/protocols/protocol.h"
#include "core/replay/replay.h"
#include "core/surfaces/text_splitter.h"
#include "core/surfaces/tree.h"
#include "core/transcript/markdown_export.h"
#include "ui/diagrams/mermaid.h"
#include "ui/markdown/markdown_stream.h"
#include "ui/markdown/parser.h"
#include "ui/maths/tex_parser.h"
#include "ui/maths/typesetter.h"
#include "ui/requests/code_blocks.h"

#include <QFont>

#include <stdexcept>

namespace sightglass::fuzz {
namespace {

void require(bool holds, const std::string &promise)
{
    if (!holds)
        throw std::logic_error("Broken promise: " + promise);
}

/// Pieces of a size that the input itself decides, so that a failure can be repeated from it alone.
std::vector<std::string_view> piecesOf(std::string_view input, size_t mostPieces = 40)
{
    const size_t size = 1 + input.size() % 13 + input.size() / mostPieces;
    std::vector<std::string_view> pieces;
    for (size_t start = 0; start < input.size(); start += size)
        pieces.push_back(input.substr(start, size));
    return pieces;
}

std::vector<std::string> framesIn(const std::vector<std::string_view> &pieces, Framer &framer)
{
    std::vector<std::string> fields;
    const Framer::Handler note = [&](const Frame &frame) {
        fields.insert(fields.end(), {std::string(frame.data), std::string(frame.name), std::string(frame.id),
                                     std::to_string(int(frame.state))});
    };
    for (const std::string_view piece : pieces)
        framer.feed(piece, note);
    framer.finish(note);
    return fields;
}

void framing(std::string_view input)
{
    for (const auto make :
         {makeSseFramer, makeJsonFramer, makeLineFramer, makeLengthPrefixFramer, makeTextFramer})
        require(framesIn(piecesOf(input), *make()) == framesIn({input}, *make()), "cuts change no frame");
}

void jsonValue(std::string_view input)
{
    const Result<Json> json = Json::parse(input);
    StreamParser stream;
    std::ignore = stream.parse(R"({"type":"a","value":[1,{"b":null}]})");
    for (int time = 0; time < 2; ++time) {
        const Result<Json> next = stream.parse(input);
        require(json ? next && next->serialize() == json->serialize() : !next,
                "what came before changes nothing");
    }
    if (!json)
        return;
    const std::string text = json->serialize();
    require(Json::parseOrAbsent(text).serialize() == text, "what is written reads the same");
    require(Json::parseOrAbsent(json->serialize(Json::Layout::Indented)).serialize() == text,
            "indenting changes nothing");
    HistoryParser history("messages");
    for (int time = 0; time < 2; ++time) {
        const Result<Json> shared = history.parse(input);
        require(shared && shared->serialize() == text, "sharing items changes nothing");
    }
    Json document = (*json)["document"];
    if (document.exists() && applyPatch(document, (*json)["patch"]))
        require(document.serialize() == (*json)["document"].serialize(), "a failed patch changes nothing");
    if (Json before = (*json)["document"];
        before.exists() && !applyPatch(before, patchBetween(before, document)))
        require(before == document, "the patch between two values leads to the second");
    std::ignore = JsonSchema((*json)["schema"]).flattened().check(document);
}

/// Each byte is something to do to one of four texts, and to a string that must stay the same as it.
void pagedText(std::string_view input)
{
    constexpr size_t mostSteps = 48;
    constexpr size_t longest = 300'000;
    const auto additions = std::to_array<std::string>(
        {"a", "\xED\xA0\xBD", "\xED\xB8\x80", std::string(16'383, 'b'), std::string(65'534, 'c')});
    std::array<std::pair<PagedText, std::string>, 4> texts;
    for (const unsigned char step : input.substr(0, mostSteps)) {
        auto &[text, plain] = texts.at(step % 4);
        const auto [other, otherPlain] = texts.at(step / 4 % 4);
        const size_t half = otherPlain.size() / 2;
        const size_t action = step / 16;
        if (action < additions.size()) {
            text.append(additions.at(action));
            appendText(plain, additions.at(action));
        } else if (action == 5) {
            text.seal();
        } else if (action < 9) {
            const size_t from = action == 6 ? half : 0;
            const size_t count = action == 7 ? half : std::string::npos;
            text = other.slice(from, count);
            plain = otherPlain.substr(from, count);
        } else if (plain.size() < longest) {
            const size_t from = action % 2 == 0 ? 0 : std::min(plain.size(), otherPlain.size());
            text.extend(other.slice(from));
            appendText(plain, otherPlain.substr(from));
        }
    }
    for (const auto &[text, plain] : texts)
        require(text.read() == plain, "a paged text reads as a string would");
}

void unfinishedJson(std::string_view input)
{
    a2ui::EnvelopeScanner atOnce;
    atOnce.scan(input);
    a2ui::EnvelopeScanner inPieces;
    CallArguments arguments;
    size_t read = 0;
    size_t delivered = 0;
    for (const std::string_view piece : piecesOf(input)) {
        inPieces.scan(input.substr(0, read += piece.size()));
        delivered += arguments.append(piece);
    }
    require(Json::array(inPieces.found()).serialize() == Json::array(atOnce.found()).serialize(),
            "cuts change no envelope");
    require(delivered + arguments.release().size() == input.size(), "no byte of the arguments is lost");
}

void requireStrictModeToAccept(const std::string &events)
{
    const Result<Recording> capture = parseRecording(events);
    require(bool(capture), "exported events can be read");
    Replay strict("ag-ui", {.strict = true, .journal = capture->journal});
    require(bool(strict.playAll()), "our events can be read");
    const Json result = strict.result();
    require(!result["outcome"].is("rejected"), "strict mode takes our events: " + result["error"].string());
}

void debug(const Recording &recording, std::string_view protocol)
{
    Indexer indexer(protocol, recording.journal);
    Timeline timeline;
    while (*indexer.readEntry())
        timeline.append(indexer.take());
    indexer.finish();
    timeline.append(indexer.take());
    CallInputs inputs(timeline);
    for (const ModelCallRecord &call : timeline.modelCalls()) {
        require(inputs.of(call, QDeadlineTimer::Forever).has_value(), "a model call's input is found");
        outputOf(timeline, call);
        timesOf(timeline, call);
    }
    for (const Span &span : timeline.spans()) {
        require(span.first <= span.last && span.last <= timeline.end(), "spans lie in the timeline");
        spendingOf(timeline, span, {});
    }
    std::ignore = chromeTraceOf(timeline);
    for (const Position position : {timeline.end() / 2, timeline.end()}) {
        timeline.states().stateAt(position);
        markdownOf(timeline.rows().rowsAt(position).rows);
    }
    require(bool(sharedCopyOf(protocol, {}, *recording.journal, SharedCopy::Content::Masked)),
            "a masked copy can be made");
}

void play(const Recording &recording, std::string_view protocol)
{
    debug(recording, protocol);
    std::string events;
    Replay replay(protocol,
                  {.onEvent = [&](const Json &event) { events += "data: " + event.serialize() + "\n\n"; }});
    const Result<> read = recording.journal->forEach([&](const Entry &entry) {
        replay.push(entry);
        replay.takeChanges();
    });
    require(bool(read), "what was opened can be read");
    replay.finish();
    replay.flushEvents();
    if (!events.empty())
        requireStrictModeToAccept(events);
    require(!replay.result().serialize().empty(), "there is a result");
    require(replay.plainText().find('\x1b') == std::string::npos, "no escape reaches a terminal");
    replay.summary();
    replay.history();
    if (replay.runs().empty())
        return;
    require(bool(replay.showRunNumbered(1)), "every run can be shown");
    Recording named = recording;
    named.protocol = protocol;
    const Result<Side> first = sideOf(named, 1, Extent::LastTurn);
    const Result<Side> last = sideOf(named, 0, Extent::Branch);
    if (first && last)
        reportOf(compare(*first, *last, {}), Listing::Everything);
}

void capture(std::string_view input)
{
    if (const Result<Recording> recording = parseRecording(std::string(input))) {
        if (const Result<std::string> protocol = protocolOf(*recording))
            play(*recording, *protocol);
    }
}

/// Checking every promise takes many replays, so of the short inputs only one in eight gets that.
void playAs(std::string_view protocol, std::string_view input)
{
    constexpr size_t longestShort = 2048;
    const Result<Recording> recording = parseRecording(std::string(input));
    if (!recording)
        return;
    if (input.size() > longestShort || input.size() % 8 == 0)
        return play(*recording, protocol);
    Replay replay(protocol, {.journal = recording->journal});
    require(bool(replay.playAll()), "what was opened can be read");
}

/// The input is an assistant's text.
void surfaces(std::string_view input)
{
    a2ui::TextSplitter splitter;
    for (const std::string_view piece : piecesOf(input))
        splitter.append(piece);
    splitter.finish(false);
    a2ui::Surface surface;
    for (const a2ui::TextBlock &block : splitter.blocks()) {
        for (const Json &envelope : block.envelopes()) {
            if (const Result<a2ui::Operation> operation = a2ui::readEnvelope(envelope))
                std::ignore = surface.apply(*operation, a2ui::Route::Message);
        }
    }
    if (!surface.isMounted())
        return;
    const a2ui::Tree tree = a2ui::treeOf(surface);
    std::set<std::string> keys;
    tree.root.forEach(
        [&](const a2ui::Node &node) { require(keys.insert(node.key).second, "keys are unique"); });
    a2ui::stringsOf(tree.root, a2ui::Strings::All);
}

std::string withItsLongLineRepeated(std::string_view input)
{
    constexpr size_t longBlock = 7000;
    const size_t mark = input.find(longLineMark);
    // Such an input takes a hundred times as long, and its descendants must not all do so.
    if (mark == std::string_view::npos || input.size() % 128 != 0)
        return std::string(input);
    const size_t start = input.rfind('\n', mark) + 1;
    const std::string line = std::string(input.substr(start, mark - start)) + '\n';
    std::string text(input.substr(0, start));
    while (text.size() < longBlock)
        text += line;
    return text.append(input.substr(mark + 1));
}

void flowchart(const QString &source)
{
    const Result<Flowchart> chart = parseFlowchart(source);
    if (!chart)
        return;
    for (const Flowchart::Edge &edge : chart->edges)
        require(std::max(edge.from.node, edge.to.node) < chart->nodes.size(), "edges join nodes");
}

void formula(QStringView source, bool isGrowing)
{
    if (const std::optional<MathsNode> node = parseTex(source, isGrowing)) {
        for (const MathsBox &box : typeset(*node, QFont()))
            require(qIsFinite(box.width) && qIsFinite(box.height()), "a formula has a size");
    }
}

void requireSpansToLieIn(const Text &text)
{
    for (const Text::Span &span : text.spans)
        require(span.start >= 0 && span.start + span.length <= text.string.size(), "spans lie in text");
}

/// The input is two texts with a form feed between them: a file before and after, or a rule and a command.
void textPair(std::string_view input)
{
    const std::string_view left = input.substr(0, input.find('\f'));
    const std::string_view right = input.substr(std::min(left.size() + 1, input.size()));
    std::vector<Block> blocks = patchBlocks(left, Unchanged::Folded);
    blocks.push_back(diffBlock(left, right, Unchanged::Folded, Numbers::Shown));
    blocks.push_back(textBlock(right, "shell"));
    for (const Block &block : blocks)
        std::ranges::for_each(block.texts, requireSpansToLieIn);
    Passage joined;
    for (const Passage &passage : wordDifference(left, right)) {
        joined.left += passage.left;
        joined.right += passage.right;
    }
    require(joined.left == left && joined.right == right, "passages add up to their texts");
    allowsText(left, right);
    deniesValue(Json(left), Json(right));
    require(allowsValue(exactPatternOf(Json(right)), Json(right)) == Match::Yes,
            "an exact rule allows its call");
}

void markdown(std::string_view source)
{
    const std::string expanded = withItsLongLineRepeated(source);
    const std::string_view input = expanded;
    MarkdownStream stream;
    size_t read = 0;
    std::vector<size_t> textCounts;
    // Each piece has the open block parsed again.
    for (const std::string_view piece : piecesOf(input, input.size() < 1000 ? 4 : 16)) {
        const MarkdownStream::Edit edit = stream.advance(input.substr(0, read += piece.size()));
        require(edit.first <= textCounts.size(), "an edit leaves no gap");
        require(edit.keptTexts == 0 || edit.keptTexts <= textCounts.at(edit.first), "kept texts exist");
        textCounts.resize(edit.first);
        for (const Block &block : edit.blocks)
            textCounts.push_back(block.texts.size() + (textCounts.size() == edit.first ? edit.keptTexts : 0));
    }
    for (const Block &block : parseMarkdown(input).blocks) {
        if (block.kind == Block::Kind::AlertTitle)
            require(!block.containers.empty(), "an alert is a quotation");
        if (block.kind == Block::Kind::Code)
            flowchart(joinLines(block.texts));
        if (block.kind == Block::Kind::Table)
            require(!block.columns.empty() && block.texts.size() % block.columns.size() == 0,
                    "rows are full");
        for (const Text &text : block.texts) {
            requireSpansToLieIn(text);
            for (const Text::Span &span : text.spans) {
                if (span.style.maths != TextStyle::Maths::None)
                    parseTex(text.string.sliced(span.start, span.length),
                             span.style.maths == TextStyle::Maths::Unclosed);
            }
        }
    }
}

} // namespace

std::span<const Target> targets()
{
    static const auto all = std::to_array<Target>({
        {"framing", framing},
        {"json", jsonValue},
        {"unfinished-json", unfinishedJson},
        {"capture", capture},
        {"ag-ui", [](std::string_view input) { playAs("ag-ui", input); }, protocolNamed("ag-ui")},
        {"langgraph", [](std::string_view input) { playAs("langgraph", input); }, protocolNamed("langgraph")},
        {"adk", [](std::string_view input) { playAs("adk", input); }, protocolNamed("adk")},
        {"a2a", [](std::string_view input) { playAs("a2a", input); }, protocolNamed("a2a")},
        {"acp", [](std::string_view input) { playAs("acp", input); }, protocolNamed("acp")},
        {"ai-sdk", [](std::string_view input) { playAs("ai-sdk", input); }, protocolNamed("ai-sdk")},
        {"relay", [](std::string_view input) { playAs("relay", input); }, protocolNamed("relay")},
        {"mngr", [](std::string_view input) { playAs("mngr", input); }, protocolNamed("mngr")},
        {"a2ui", surfaces},
        {"markdown", markdown},
        {"mermaid", [](std::string_view input) { flowchart(QString::fromUtf8(input)); }},
        {"tex", [](std::string_view input) { formula(QString::fromUtf8(input), input.size() % 2 == 0); }},
        {"text-pair", textPair},
        {"paged-text", pagedText},
    });
    return all;
}

} // namespace sightglass::fuzz
