#pragma once

#include "core/reducers/surfaces.h"
#include "core/transcript/row_writer.h"

#include <set>

namespace sightglass {

/// One row for each surface, where it first appeared. A skeleton stands for a surface that is expected,
/// and becomes the row of the next new one, so that skeleton, preview, retry and result share a place.
class SurfaceRows
{
public:
    using SourceId = Surfaces::SourceId;

    /// Where a new row would go.
    struct Place {
        std::string messageId;
        /// For a message that came whole: the row to stand in front of, or 0. Nothing while it streams.
        std::optional<RowId> before;
    };

    explicit SurfaceRows(RowWriter &writer)
        : m_writer(writer)
    {
    }

    /// Applies until the next event.
    void reportTo(ProblemLog &problems) { m_problems = &problems; }
    Surfaces &surfaces() { return m_surfaces; }

    /// Shows a skeleton, unless the source has a surface already.
    void expect(SourceId source, const Place &place, const std::string &note = {});
    /// The error takes the place of what the source showed, until another source makes good.
    void fail(SourceId source, const Place &place, const std::string &reason);
    void extend(SourceId source, const Place &place, std::span<const Json> envelopes);
    void replace(SourceId source, const Place &place, std::span<const Json> envelopes);
    void withdraw(SourceId source);
    /// Leaves no skeleton, and reports what is wrong with the surfaces as the run left them.
    void settle(const Run &run);

    /// `run` is that of the surface's row, or 0 for any.
    void edit(const std::string &surfaceId, const std::string &path, const Json &value, size_t run);
    /// The user's words for an action, if the payload is one.
    std::optional<std::string> noteAction(const Json &payload);

    /// The rows that belong to these sources, in order.
    std::vector<RowId> rowsOf(std::span<const SourceId> sources) const;

private:
    void show(SourceId source, const Place &place, const Surfaces::Touched &touched);
    void fill(RowId id, const a2ui::Surface &surface);
    RowId makeRow(const Place &place);
    RowId takeSkeleton(SourceId source, const Place &place);
    void dropSkeleton();
    void report(const a2ui::Surface &surface);

    RowWriter &m_writer;
    ProblemLog *m_problems = nullptr;
    Surfaces m_surfaces;
    StringMap<RowId> m_rows;
    std::unordered_map<SourceId, std::vector<RowId>> m_rowsOfSources;
    std::set<std::string> m_unsettled;
    RowId m_skeleton = 0;
    SourceId m_skeletonSource = 0; ///< The last that asked for it.
};

} // namespace sightglass
