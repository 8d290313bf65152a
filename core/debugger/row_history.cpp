#include "core/debugger/row_history.h"

#include "core/json/patch.h"
#include "core/store/row_codec.h"

#include <algorithm>
#include <utility>

namespace sightglass {

namespace {

constexpr size_t smallestWorthPatching = 1024;

} // namespace

using Kind = RowEdit::Kind;

RowId RowRecorder::record(Position position, ChangeSet changes, std::string_view patchedId, const Json &patch)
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
    for (auto &[index, row] : changes.updates) {
        if (!patch.exists() || row.messageId != patchedId || !recordPatch(position, index, row, patch))
            recordRow(position, Kind::Update, index, row);
    }
    for (const auto &[index, text] : changes.appends)
        recordAppend(position, index, text);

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
    const std::string shape = encodeRows({&row, 1});
    m_edits.push_back({position, kind, uint32_t(index), m_shapes.add(shape), row.id, std::move(text)});
    if (kind == Kind::Patch)
        m_patchAllowances[row.id] -= std::min(m_patchAllowances[row.id], shape.size());
    else if (row.as<ActivityRow>() && shape.size() >= smallestWorthPatching)
        m_patchAllowances[row.id] = shape.size();
    else
        m_patchAllowances.erase(row.id);
    if (const auto *surface = row.as<SurfaceRow>())
        m_edits.back().surfaceId = surface->surfaceId;
}

bool RowRecorder::recordPatch(Position position, size_t index, Row &row, const Json &patch)
{
    const auto allowance = m_patchAllowances.find(row.id);
    if (!row.as<ActivityRow>() || allowance == m_patchAllowances.end() || allowance->second == 0)
        return false;
    row.kind.edit<ActivityRow>().content = patch;
    recordRow(position, Kind::Patch, index, row);
    return true;
}

void RowRecorder::recordAppend(Position position, size_t index, const PagedText &text)
{
    if (m_edits.empty() || m_edits.back().kind != Kind::Append || m_edits.back().index != index)
        m_edits.push_back({position, Kind::Append, uint32_t(index), 0, m_ids[index]});
    RowEdit &edit = m_edits.back();
    edit.text.extend(text);
    edit.growths.push_back({position, uint32_t(edit.text.size())});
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
        if (edit.kind == Kind::Append)
            addGrowths(*m_latest[edit.index], edit);
        else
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
    version.shape = edit.shape;
    version.isPatch = edit.kind == Kind::Patch;
    if (track.versions.empty() || !edit.text.startsWith(m_texts[version.text])) {
        version.text = uint32_t(m_texts.size());
        m_texts.emplace_back();
    }
    m_texts[version.text] = std::move(edit.text);
    version.textSize = uint32_t(m_texts[version.text].size());
    track.versions.push_back(version);
}

void RowHistory::addGrowths(Track &track, const RowEdit &edit)
{
    PagedText &text = m_texts[track.versions.back().text];
    const auto added = track.growths.insert(track.growths.end(), edit.growths.begin(), edit.growths.end());
    for (TextGrowth &growth : std::span(added, track.growths.end()))
        growth.size += uint32_t(text.size());
    text.extend(edit.text);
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

Row RowHistory::shapeOf(const Version &version) const
{
    return std::move(decodeRows(m_shapes.item(version.shape)).value().at(0));
}

Row RowHistory::rowAt(const Track &track, Position position) const
{
    const Version &version = versionAt(track, position);
    Row row = shapeOf(version);
    if (version.isPatch) {
        const Version *earlier = &version;
        while (earlier->isPatch)
            --earlier;
        Json content = shapeOf(*earlier).as<ActivityRow>()->content;
        while (earlier != &version)
            std::ignore = applyPatch(content, shapeOf(*++earlier).as<ActivityRow>()->content);
        row.kind.edit<ActivityRow>().content = std::move(content);
    }
    const auto later = std::ranges::upper_bound(track.growths, position, {}, &TextGrowth::position);
    const bool hasGrown = later != track.growths.begin() && std::prev(later)->position > version.position;
    row.text = m_texts[version.text].slice(0, hasGrown ? std::prev(later)->size : version.textSize);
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
        if (track.id != id)
            continue;
        std::ranges::transform(track.versions, std::back_inserter(positions), &Version::position);
        std::ranges::transform(track.growths, std::back_inserter(positions), &TextGrowth::position);
    }
    std::ranges::sort(positions);
    return positions;
}

} // namespace sightglass
