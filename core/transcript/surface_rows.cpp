#include "core/transcript/surface_rows.h"

#include "core/events/problem_log.h"
#include "core/events/rules.h"
#include "core/json/text.h"
#include "core/surfaces/action.h"

#include <utility>

namespace sightglass {
namespace {

const CheckRule &ruleFor(a2ui::Fault fault)
{
    switch (fault) {
    case a2ui::Fault::Unknown:
        return rules::surfaceComponentUnknown;
    case a2ui::Fault::Missing:
        return rules::surfaceIncomplete;
    case a2ui::Fault::Cycle:
        return rules::surfaceCycle;
    case a2ui::Fault::Unbound:
        return rules::surfaceInputUnbound;
    case a2ui::Fault::TooLarge:
        break;
    }
    return rules::surfaceTooLarge;
}

} // namespace

void SurfaceRows::expect(SourceId source, const Place &place, const std::string &note)
{
    if (!rowsOf({&source, 1}).empty())
        return;
    m_skeleton = takeSkeleton(source, place);
    Row &row = m_writer.rows().edit(m_skeleton);
    row.kind = SurfaceRow{};
    row.progress = Progress::Active;
    row.text = note;
}

void SurfaceRows::fail(SourceId source, const Place &place, const std::string &reason)
{
    const std::vector<RowId> shown = rowsOf({&source, 1});
    m_skeleton = takeSkeleton(source, shown.empty() ? place : Place{place.messageId, shown.front()});
    Row &row = m_writer.rows().edit(m_skeleton);
    row.kind = ErrorRow{"surface-failed", reason};
    row.progress = Progress::Failed;
    row.text = "The agent could not build the interface that it meant to show.";
    withdraw(source);
}

void SurfaceRows::extend(SourceId source, const Place &place, std::span<const Json> envelopes)
{
    show(source, place, m_surfaces.extend(source, envelopes, *m_problems));
}

void SurfaceRows::replace(SourceId source, const Place &place, std::span<const Json> envelopes)
{
    show(source, place, m_surfaces.replace(source, envelopes, *m_problems));
    // An empty list is how an agent says that it has nothing to draw.
    if (envelopes.empty() && m_skeletonSource == source)
        dropSkeleton();
}

void SurfaceRows::withdraw(SourceId source)
{
    for (const std::string &id : m_surfaces.withdraw(source)) {
        const RowId *row = lookUp(m_rows, id);
        if (const a2ui::Surface surface = m_surfaces.surface(id); row && surface.isMounted()) {
            fill(*row, surface);
        } else if (row) {
            m_writer.rows().remove(*row);
            m_rows.erase(id);
        }
    }
}

/// One that has become an error stays.
void SurfaceRows::dropSkeleton()
{
    if (const Row *row = m_writer.rows().find(std::exchange(m_skeleton, 0)); row && row->as<SurfaceRow>())
        m_writer.rows().remove(row->id);
}

void SurfaceRows::settle(const Run &run)
{
    // In a run that broke off, the rest may just not have come.
    const auto reportUnshown = [&](const std::string &message) {
        if (run.outcome == Outcome::Success)
            m_problems->report(rules::frameUnused, message, "a2ui surface");
    };
    if (const Row *row = m_writer.rows().find(m_skeleton); row && row->as<SurfaceRow>())
        reportUnshown("A surface was announced, and no A2UI envelope for it could be read.");
    dropSkeleton();
    for (const std::string &id : std::exchange(m_unsettled, {})) {
        const RowId *row = lookUp(m_rows, id);
        if (!row)
            continue;
        const a2ui::Surface surface = m_surfaces.surface(id);
        report(surface);
        if (surface.isMounted()) {
            m_writer.rows().edit(*row).progress = Progress::Done;
        } else {
            reportUnshown("Nothing is shown of the surface " + inQuotes(id)
                          + ", which was never opened or has no root.");
            m_writer.rows().remove(*row);
            m_rows.erase(id);
        }
    }
}

void SurfaceRows::edit(const std::string &surfaceId, const std::string &path, const Json &value, size_t run)
{
    const RowId *row = lookUp(m_rows, surfaceId);
    if (row && (run == 0 || run == runOf(*row)) && m_surfaces.edit(surfaceId, path, value))
        fill(*row, m_surfaces.surface(surfaceId));
}

std::optional<std::string> SurfaceRows::noteAction(const Json &payload)
{
    const Json &event = a2ui::eventIn(payload);
    if (!event.exists())
        return std::nullopt;
    m_surfaces.noteAction(event["surfaceId"].string());
    return a2ui::wordsFor(event, m_surfaces.surface(event["surfaceId"].string()));
}

std::vector<RowId> SurfaceRows::rowsOf(std::span<const SourceId> sources) const
{
    std::vector<RowId> rows;
    for (const SourceId source : sources) {
        if (const auto found = m_rowsOfSources.find(source); found != m_rowsOfSources.end())
            rows.insert(rows.end(), found->second.begin(), found->second.end());
    }
    std::erase_if(rows, [this](RowId id) { return !m_writer.rows().find(id); });
    return rows;
}

void SurfaceRows::show(SourceId source, const Place &place, const Surfaces::Touched &touched)
{
    for (const std::string &id : touched) {
        const a2ui::Surface surface = m_surfaces.surface(id);
        RowId &row = m_rows[id];
        if (!surface.definition.exists()) {
            m_writer.rows().remove(row);
            m_rows.erase(id);
            continue;
        }
        if (!m_writer.rows().find(row)) {
            row = takeSkeleton(source, place);
            m_rowsOfSources[source].push_back(row);
        } else if (m_writer.rows().find(row)->messageId == place.messageId
                   && std::ranges::count(m_rowsOfSources[source], row) == 0) {
            // The message's text has taken over from its call.
            m_rowsOfSources[source].push_back(row);
        }
        fill(row, surface);
        // What a request brings along is history, and waits for nothing.
        const bool isHistory = m_writer.event().type == EventType::RunRequested && surface.isMounted();
        m_writer.rows().edit(row).progress = isHistory ? Progress::Done : Progress::Active;
        m_unsettled.insert(id);
    }
    // It was an update to a surface that is further up.
    if (!touched.empty() && m_skeletonSource == source)
        m_writer.rows().remove(std::exchange(m_skeleton, 0));
}

void SurfaceRows::fill(RowId id, const a2ui::Surface &surface)
{
    Row &row = m_writer.rows().edit(id);
    row.kind = SurfaceRow{surface.id, surface.definition, surface.data, m_surfaces.editCount(surface.id)};
    row.text = {};
}

RowId SurfaceRows::makeRow(const Place &place)
{
    Row row{.kind = SurfaceRow{}};
    return place.before ? m_writer.insert(std::move(row), *place.before)
                        : m_writer.begin(std::move(row), m_writer.event().owner());
}

RowId SurfaceRows::takeSkeleton(SourceId source, const Place &place)
{
    // A snapshot holds many turns in one event, and a skeleton is only for its own.
    for (const Row *row = m_writer.rows().find(m_skeleton); row; row = m_writer.rows().next(row->id)) {
        if (row->speaker == Speaker::User) {
            dropSkeleton();
            break;
        }
    }
    const RowId id = m_writer.rows().find(m_skeleton) ? m_skeleton : makeRow(place);
    m_writer.rows().edit(id).messageId = place.messageId;
    m_skeleton = 0;
    m_skeletonSource = source;
    return id;
}

void SurfaceRows::report(const a2ui::Surface &surface)
{
    const std::string subject = "The surface " + inQuotes(surface.id) + ' ';
    for (const auto &[fault, reason] : a2ui::treeOf(surface).faults)
        m_problems->report(ruleFor(fault), subject + reason + '.');
}

} // namespace sightglass
