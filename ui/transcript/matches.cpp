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

/// That occurrence, or the last if there are fewer.
std::optional<Match> findIn(const Document &document, const QString &text, int occurrence)
{
    std::optional<Match> found;
    for (int block = 0; block < document.blockCount() && !text.isEmpty(); ++block) {
        const Block &content = document.blockAt(block);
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

void selectMatch(Scene &scene, RowId id, const QString &text, int occurrence)
{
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
    // A name comes first in what is searched, and stands in the header.
    const std::string name = row.as<ToolRow>() ? row.as<ToolRow>()->name : std::string();
    occurrence -= int(toQString(name).count(text, Qt::CaseInsensitive));
    std::optional<Match> match;
    if (occurrence >= 0)
        match = findIn(item->body(), text, occurrence);
    if (occurrence >= 0 && !match)
        match = findIn(item->body(), longestWordOf(text), occurrence);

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
