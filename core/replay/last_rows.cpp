#include "core/replay/last_rows.h"

#include "core/journal/capture.h"
#include "core/protocols/protocol.h"
#include "core/replay/replay.h"

namespace sightglass {
namespace {

std::vector<Row> rowsApartOf(std::string_view lines, std::string_view protocol)
{
    const Result<SharedJournal> journal = journalOfCapture(InputFile::holding(lines));
    if (!journal)
        return {};
    Replay replay(protocol, {.journal = *journal, .defersBranches = true});
    if (!replay.playAll())
        return {};
    std::vector<Row> rows;
    replay.takeChanges().applyTo(rows);
    constexpr RowId apart = RowId{1} << 62;
    for (Row &row : rows) {
        for (RowId *id : {&row.id, &row.step, &row.subagent})
            *id += *id != 0 ? apart : 0;
    }
    return rows;
}

} // namespace

std::vector<Row> lastRowsOf(const Recording &capture, std::string_view protocol)
{
    const auto lastTurnsIn = protocolNamed(protocol)->lastTurnsIn;
    if (!lastTurnsIn || !capture.file)
        return {};
    const uint64_t size = capture.file->size();
    // The second is for a long last turn.
    for (const uint64_t reach : {uint64_t{512} << 10, uint64_t{8} << 20}) {
        const Result<std::string> end = FileReader(*capture.file).read({size - std::min(size, reach)});
        if (const std::string_view turns = end ? lastTurnsIn(*end) : std::string_view(); !turns.empty())
            return rowsApartOf(turns, protocol);
    }
    return {};
}

} // namespace sightglass
