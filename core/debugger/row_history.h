#pragma once

#include "core/debugger/event_record.h"
#include "core/debugger/packed_log.h"
#include "core/transcript/change_set.h"

#include <deque>
#include <unordered_map>

namespace sightglass {

/// The size that a row's text had reached by an event.
struct TextGrowth {
    Position position = 0;
    uint32_t size = 0;
};

/// One part of a change set, with its row packed away. Appends that follow each other are one edit.
struct RowEdit {
    enum class Kind : uint8_t { Remove, Insert, Update, Patch, Append };

    Position position = 0;
    Kind kind = Kind::Append;
    uint32_t index = 0;
    uint32_t shape = 0; ///< The packed row, without its text. For a patch, that is in place of its content.
    RowId id = 0;
    PagedText text;
    std::string surfaceId;
    std::vector<TextGrowth> growths; ///< Counted from the start of `text`.
};

struct RowBatch {
    std::vector<RowEdit> edits;
    std::vector<PackedBlock> shapes;
};

/// Turns the change set of each event into edits.
class RowRecorder
{
public:
    /// Returns the row that the event is most about, or 0. `patch` is what the event has done to the content
    /// of the activity `patchedId`, if it has.
    RowId record(Position position, ChangeSet changes, std::string_view patchedId = {},
                 const Json &patch = {});
    RowBatch take();

private:
    void recordRow(Position position, RowEdit::Kind kind, size_t index, Row &row);
    /// False if the whole row is due.
    bool recordPatch(Position position, size_t index, Row &row, const Json &patch);
    void recordAppend(Position position, size_t index, const PagedText &text);

    std::vector<RowId> m_ids;
    std::vector<RowEdit> m_edits;
    /// For each large activity, how many more bytes of patches cost less to apply than it does to pack.
    std::unordered_map<RowId, size_t> m_patchAllowances;
    Packer m_shapes;
};

/// Every version of every row. A text that grows is held once, and each version knows its length, so
/// going back in time needs neither checkpoints nor a replay.
class RowHistory
{
public:
    struct Excerpt {
        size_t earlierCount = 0; ///< How many rows stand before these.
        std::vector<Row> rows;
    };

    struct SurfaceAt {
        RowId row = 0;
        std::string_view surfaceId;
        Position changedAt = 0;
    };

    void append(RowBatch batch);

    /// The last rows of the transcript at that position.
    Excerpt rowsAt(Position position, size_t most = SIZE_MAX) const;
    /// The row as it was at that position, or as it began if that was later.
    std::optional<Row> rowAt(RowId id, Position position) const;
    bool hasSurfaces() const { return m_hasSurfaces; }
    std::vector<SurfaceAt> surfacesAt(Position position) const;
    /// The events that made or changed the row, in order.
    std::vector<Position> positionsOf(RowId id) const;

private:
    struct Version {
        Position position = 0;
        uint32_t shape = 0;
        uint32_t text = 0;
        uint32_t textSize = 0;
        bool isPatch = false;
    };
    struct Track {
        RowId id = 0;
        std::vector<Version> versions;
        std::vector<TextGrowth> growths;
        std::string surfaceId;
        Position namedAt = 0; ///< Until then it was a skeleton.
    };
    /// An insertion, or without a track a removal.
    struct Move {
        Position position = 0;
        uint32_t index = 0;
        const Track *track = nullptr;
    };

    void addVersion(Track &track, RowEdit &edit);
    std::vector<const Track *> orderAt(Position position) const;
    void addGrowths(Track &track, const RowEdit &edit);
    Row shapeOf(const Version &version) const;
    static const Version &versionAt(const Track &track, Position position);
    Row rowAt(const Track &track, Position position) const;

    std::deque<Track> m_tracks;
    std::vector<Track *> m_latest;
    std::vector<Move> m_moves;
    std::deque<PagedText> m_texts;
    PackedLog m_shapes;
    bool m_hasSurfaces = false;
};

} // namespace sightglass
