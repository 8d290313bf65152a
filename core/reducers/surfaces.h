#pragma once

#include "core/json/string_map.h"
#include "core/surfaces/surface.h"

namespace sightglass {

class ProblemLog;

/// A thread's surfaces. Each is what the envelopes of its sources come to, under what the user has entered.
/// A source is one block of a message, one tool call or one activity, and may grow, change or go.
class Surfaces
{
public:
    using SourceId = size_t;
    /// The ids of the surfaces that have changed, in the order in which they were named.
    using Touched = std::vector<std::string>;

    enum class SourceKind {
        Text,
        Preview, ///< A tool call, which yields to a source that says the same in full.
        Activity, ///< What it has once said stays in force.
    };

    SourceId addSource(SourceKind kind, a2ui::Route route);
    /// `envelopes` must begin with those that the source has.
    Touched extend(SourceId source, std::span<const Json> envelopes, ProblemLog &problems);
    /// Applies the envelopes from the first that differs from what the source had.
    Touched replace(SourceId source, std::span<const Json> envelopes, ProblemLog &problems);
    Touched withdraw(SourceId source);

    void beginRun() { ++m_run; }
    /// Returns false if there is no such surface.
    bool edit(const std::string &surfaceId, const std::string &path, const Json &value);
    /// The agent has been told what was entered, so its next word on those values stands.
    void noteAction(const std::string &surfaceId);

    /// As it is to be shown. It has no definition if it was deleted, or never named.
    a2ui::Surface surface(const std::string &id) const;
    size_t editCount(const std::string &id) const;

private:
    struct Source {
        SourceKind kind = SourceKind::Text;
        a2ui::Route route = a2ui::Route::Message;
        std::vector<Json> envelopes;
        Touched surfaces;
    };
    struct Applied {
        SourceId source = 0;
        size_t index = 0; ///< Among the source's envelopes.
        a2ui::Operation operation;
    };
    struct Edit {
        std::string path;
        Json value;
        Json agentsValue; ///< At that path, when last looked at.
        size_t run = 0;
        bool wasSent = false;
    };
    struct Held {
        a2ui::Surface surface;
        std::vector<Applied> log;
        std::vector<Edit> edits;
        size_t editCount = 0;
        size_t dataWeight = 0; ///< Its share of the thread's.
        bool isPreviewed = false;
    };

    void append(SourceId source, const Json &envelope, Touched &touched, ProblemLog &problems);
    std::optional<PatchFailure> apply(Held &held, const Applied &applied);
    void forget(Held &held, const std::function<bool(const Applied &)> &isForgotten);
    void supersedePreviews(SourceId source, Touched &touched);
    void reviewEdits(const Touched &touched);

    std::vector<Source> m_sources;
    StringMap<Held> m_surfaces;
    size_t m_dataWeight = 0;
    size_t m_run = 0;
};

} // namespace sightglass
