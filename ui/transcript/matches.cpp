#include "ui/transcript/matches.h"

#include "ui/models/transcript_model.h"
#include "ui/transcript/items/items.h"
#include "ui/transcript/scene.h"

#include <QRegularExpression>

namespace sightglass {
namespace {

struct Match {
    TextRange range;
    bool liesBehindShowAll = false;
};

/// That occurrence, or the last if there are fewer. `hugeBlock` is the only one to look in, or else -1.
std::optional<Match> findIn(const Document &document, const QString &text, int occurrence, int hugeBlock)
{
    std::optional<Match> found;
    for (int block = 0; block < document.blockCount() && !text.isEmpty(); ++block) {
        const Block &content = document.blockAt(block);
        if (hugeBlock < 0 ? !content.whole.empty() : block != hugeBlock)
            continue;
        for (int line = 0; line < int(content.texts.size()); ++line) {
            const QString &string = content.texts[line].string;
            for (int at = int(string.indexOf(text, 0, Qt::CaseInsensitive)); at >= 0;
                 at = int(string.indexOf(text, at + text.size(), Qt::CaseInsensitive))) {
                // A long line wraps, and can pass the cap on its own.
                const bool isFarDown = line > 0 || at > 0;
                found = {{{block, line, at}, {block, line, at + int(text.size())}},
                         content.foldsLines || (content.maxLines > 0 && isFarDown)
                             || document.canFoldAway(block)};
                if (occurrence-- == 0)
                    return found;
            }
        }
    }
    return found;
}

/// Text is searched as it was sent, and is shown without its Markdown or with its JSON indented.
QString longestWordOf(const QString &text)
{
    static const QRegularExpression between("\\W+", QRegularExpression::UseUnicodePropertiesOption);
    const QStringList words = text.split(between);
    return *std::ranges::max_element(words, {}, &QString::size);
}

/// -1 if there are fewer.
int hugeBlockIn(const Document &document, int ordinal)
{
    for (int block = 0; block < document.blockCount() && ordinal >= 0; ++block) {
        if (!document.blockAt(block).whole.empty() && ordinal-- == 0)
            return block;
    }
    return -1;
}

void unfoldAround(Scene &scene, int index)
{
    const TranscriptModel &model = scene.model();
    // What a row lies in began before it, so this ends.
    for (const RowId outer : {model.rowAt(index).step, model.rowAt(index).subagent}) {
        if (const int outerIndex = model.indexOf(outer); outerIndex >= 0 && outerIndex < index) {
            scene.outline().stateOf(outer).open = true;
            if (scene.outline().isHidden(outerIndex))
                unfoldAround(scene, outerIndex);
        }
    }
}

} // namespace

void selectMatch(Scene &scene, const RowMatch &place, const QString &text)
{
    const RowId id = place.row;
    const int index = scene.model().indexOf(id);
    if (index < 0) {
        scene.selection().clear();
        scene.noteSelection();
        return;
    }
    const Row &row = scene.model().rowAt(index);
    RowState &state = scene.outline().stateOf(id);
    state.open = true;
    unfoldAround(scene, index);
    scene.geometry().updateHiddenRows();

    Presentation whole = scene.outline().presentationOf(index);
    whole.showsAll = true;
    const std::unique_ptr<Item> item = makeItem(row, whole);
    const int hugeBlock = hugeBlockIn(item->body(), place.hugeText);
    if (hugeBlock >= 0) {
        state.parts[item->body().blockAt(hugeBlock).label] = place.part;
        whole.parts = state.parts;
        item->update(row, whole, RowChange::None);
    }
    // A name comes first in what is searched, and stands in the header.
    const std::string name = row.as<ToolRow>() && hugeBlock < 0 ? row.as<ToolRow>()->name : std::string();
    const int occurrence = place.occurrence - int(toQString(name).count(text, Qt::CaseInsensitive));
    std::optional<Match> match;
    if (occurrence >= 0)
        match = findIn(item->body(), text, occurrence, hugeBlock);
    if (occurrence >= 0 && !match)
        match = findIn(item->body(), longestWordOf(text), occurrence, hugeBlock);

    state.showsAll = state.showsAll || (match && match->liesBehindShowAll);
    if (match && match->liesBehindShowAll)
        std::erase_if(state.toggles,
                      [](const auto &each) { return each.second == Hotspot::Action::FoldBlock; });
    const TextRange range = match ? match->range : TextRange::all();
    scene.selection().select(id, range);
    scene.noteSelection();
    scene.geometry().scrollTo(ReadingPlace{id, range.from, -scene.geometry().column().height() / 3});
    scene.setCurrentRow(id);
}

} // namespace sightglass
