#include "core/debugger/row_history.h"

#include "core/store/row_codec.h"

#include <algorithm>
#include <utility>

namespace sightglass {

using Kind = RowEdit::Kind;

RowId RowRecorder::record(Position position, ChangeSet changes)
{
    for (const auto &[index, count] : changes.removals) {
        for (size_t each = index + count; each-- > index;)
            m_edits.push_back({position, Kind::Remove, uint32_t(each)});
        m_ids.erase(m_ids.begin() + ptrdiff_t(index), m_ids.begin() + ptrdiff_t(index + count));
    }
    for (auto &[first, rows] : changes.insertions) {
        for (size_t index = first; Row &row : rows) {
            m_ids.insert(m_ids.begin() + ptrdiff_t(index), row.id);
            recordRow(position, Kind::Insert, index++, row);
        }
    }
    for (auto &[index, row] : changes.updates)
        recordRow(position, Kind::Update, index, row);
    for (auto &[index, text] : changes.appends)
        m_edits.push_back({position, Kind::Append, uint32_t(index), 0, m_ids[index], std::move(text)});

    if (!changes.insertions.empty())
        return changes.insertions.back().rows.back().id;
    return changes.appends.empty() && changes.updates.empty() ? 0 : m_edits.back().id;
}

RowBatch RowRecorder::take()
{
    return {std::exchange(m_edits, {}), m_shapes.take()};
}

void RowRecorder::recordRow(Position position, Kind kind, size_t index, Row &row)
{
    PagedText text = std::exchange(row.text, {});
    m_edits.push_back(
        {position, kind, uint32_t(index), m_shapes.add(encodeRows({&row, 1})), row.id, std::move(text)});
    if (const auto *surface = row.as<SurfaceRow>())
        m_edits.back().surfaceId = surface->surfaceId;
}

void RowHistory::append(RowBatch batch)
{
    m_shapes.append(std::move(batch.shapes));
    for (RowEdit &edit : batch.edits) {
        if (edit.kind == Kind::Remove) {
            m_latest.erase(m_latest.begin() + edit.index);
            m_moves.push_back({edit.position, edit.index});
            continue;
        }
        if (edit.kind == Kind::Insert) {
            m_latest.insert(m_latest.begin() + edit.index, &m_tracks.emplace_back(Track{edit.id}));
            m_moves.push_back({edit.position, edit.index, &m_tracks.back()});
        }
        addVersion(*m_latest[edit.index], edit);
    }
}

void RowHistory::addVersion(Track &track, RowEdit &edit)
{
    Version version = track.versions.empty() ? Version() : track.versions.back();
    version.position = edit.position;
    if (track.surfaceId.empty() && !edit.surfaceId.empty()) {
        track.surfaceId = std::move(edit.surfaceId);
        track.namedAt = edit.position;
        m_hasSurfaces = true;
    }
    if (edit.kind == Kind::Append) {
        m_texts[version.text].extend(edit.text);
    } else {
        version.shape = edit.shape;
        if (track.versions.empty() || !edit.text.startsWith(m_texts[version.text])) {
            version.text = uint32_t(m_texts.size());
            m_texts.emplace_back();
        }
        m_texts[version.text] = std::move(edit.text);
    }
    version.textSize = uint32_t(m_texts[version.text].size());
    track.versions.push_back(version);
}

std::vector<const RowHistory::Track *> RowHistory::orderAt(Position position) const
{
    std::vector<const Track *> order;
    for (auto move = m_moves.begin(); move != m_moves.end() && move->position <= position; ++move) {
        if (move->track)
            order.insert(order.begin() + move->index, move->track);
        else
            order.erase(order.begin() + move->index);
    }
    return order;
}

std::vector<RowHistory::SurfaceAt> RowHistory::surfacesAt(Position position) const
{
    std::vector<SurfaceAt> surfaces;
    for (const Track *track : orderAt(position)) {
        if (!track->surfaceId.empty() && track->namedAt <= position)
            surfaces.push_back({track->id, track->surfaceId, versionAt(*track, position).position});
    }
    return surfaces;
}

const RowHistory::Version &RowHistory::versionAt(const Track &track, Position position)
{
    return *std::prev(std::ranges::upper_bound(track.versions, position, {}, &Version::position));
}

RowHistory::Excerpt RowHistory::rowsAt(Position position, size_t most) const
{
    const std::vector<const Track *> order = orderAt(position);
    Excerpt excerpt{order.size() - std::min(most, order.size())};
    for (const Track *track : std::span(order).subspan(excerpt.earlierCount))
        excerpt.rows.push_back(rowAt(*track, position));
    return excerpt;
}

Row RowHistory::rowAt(const Track &track, Position position) const
{
    const Version &version = versionAt(track, position);
    Row row = std::move(decodeRows(m_shapes.item(version.shape)).value().at(0));
    row.text = m_texts[version.text].slice(0, version.textSize);
    return row;
}

std::optional<Row> RowHistory::rowAt(RowId id, Position position) const
{
    const Track *found = nullptr;
    for (const Track &track : m_tracks) {
        if (track.id == id && (!found || track.versions.front().position <= position))
            found = &track;
    }
    return found ? std::optional(rowAt(*found, std::max(position, found->versions.front().position)))
                 : std::nullopt;
}

std::vector<Position> RowHistory::positionsOf(RowId id) const
{
    std::vector<Position> positions;
    for (const Track &track : m_tracks) {
        if (track.id == id)
            std::ranges::transform(track.versions, std::back_inserter(positions), &Version::position);
    }
    return positions;
}

} // namespace sightglass
