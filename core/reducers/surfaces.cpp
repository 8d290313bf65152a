#include "core/reducers/surfaces.h"

#include "core/events/problem_log.h"
#include "core/events/rules.h"
#include "core/surfaces/data_model.h"

#include <algorithm>

namespace sightglass {
namespace {

void note(Surfaces::Touched &touched, const std::string &id)
{
    if (std::find(touched.rbegin(), touched.rend(), id) == touched.rend())
        touched.push_back(id);
}

} // namespace

Surfaces::SourceId Surfaces::addSource(SourceKind kind, a2ui::Route route)
{
    m_sources.push_back({kind, route});
    return m_sources.size() - 1;
}

Surfaces::Touched Surfaces::extend(SourceId source, std::span<const Json> envelopes, ProblemLog &problems)
{
    Touched touched;
    for (size_t index = m_sources[source].envelopes.size(); index < envelopes.size(); ++index)
        append(source, envelopes[index], touched, problems);
    reviewEdits(touched);
    return touched;
}

Surfaces::Touched Surfaces::replace(SourceId source, std::span<const Json> envelopes, ProblemLog &problems)
{
    Source &held = m_sources[source];
    const size_t same = std::ranges::mismatch(held.envelopes, envelopes).in2 - envelopes.begin();
    Touched touched;
    if (same < held.envelopes.size() && held.kind != SourceKind::Activity) {
        touched = held.surfaces;
        for (const std::string &id : touched)
            forget(m_surfaces[id],
                   [&](const Applied &each) { return each.source == source && each.index >= same; });
    }
    held.envelopes.resize(same);
    for (const Json &envelope : envelopes.subspan(same))
        append(source, envelope, touched, problems);
    if (held.kind != SourceKind::Preview)
        supersedePreviews(source, touched);
    reviewEdits(touched);
    return touched;
}

Surfaces::Touched Surfaces::withdraw(SourceId source)
{
    m_sources[source].envelopes.clear();
    Touched touched = std::exchange(m_sources[source].surfaces, {});
    for (const std::string &id : touched)
        forget(m_surfaces[id], [&](const Applied &each) { return each.source == source; });
    reviewEdits(touched);
    return touched;
}

bool Surfaces::edit(const std::string &surfaceId, const std::string &path, const Json &value)
{
    Held *held = lookUp(m_surfaces, surfaceId);
    if (!held)
        return false;
    const std::string absolute = a2ui::absolutePath(path);
    std::erase_if(held->edits, [&](const Edit &each) { return a2ui::covers(absolute, each.path); });
    held->edits.push_back({absolute, value, a2ui::valueAt(held->surface.data, absolute), m_run});
    ++held->editCount;
    return true;
}

void Surfaces::noteAction(const std::string &surfaceId)
{
    if (Held *held = lookUp(m_surfaces, surfaceId)) {
        for (Edit &each : held->edits)
            each.wasSent = true;
    }
}

a2ui::Surface Surfaces::surface(const std::string &id) const
{
    const Held *held = lookUp(m_surfaces, id);
    if (!held)
        return {id};
    a2ui::Surface surface = held->surface;
    if (held->isPreviewed)
        surface.openProvisionally();
    for (const Edit &each : held->edits)
        std::ignore = a2ui::writeAt(surface.data, each.path, each.value);
    return surface;
}

size_t Surfaces::editCount(const std::string &id) const
{
    const Held *held = lookUp(m_surfaces, id);
    return held ? held->editCount : 0;
}

void Surfaces::append(SourceId source, const Json &envelope, Touched &touched, ProblemLog &problems)
{
    const auto report = [&](const std::string &fault) {
        problems.report(rules::surfaceEnvelopeInvalid, "An A2UI envelope " + fault + '.');
    };
    m_sources[source].envelopes.push_back(envelope);
    Result<a2ui::Operation> operation = a2ui::readEnvelope(envelope);
    if (!operation)
        return report(operation.error().message);
    if (!operation->flaw.empty())
        report(operation->flaw);
    for (const std::string &misnaming : std::exchange(operation->misnamings, {}))
        problems.report(rules::surfacePropertyMisnamed, misnaming, misnaming);
    const std::string id = operation->surfaceId;
    if (id.empty())
        return problems.report(rules::frameUnused,
                               "An A2UI envelope holds a call between agent and client, which is not run.",
                               "a2ui call");

    Held &held = m_surfaces[id];
    held.surface.id = id;
    std::erase_if(held.edits, [&](const Edit &edit) {
        const auto replacesIt = [&](const auto &write) { return a2ui::covers(write.path, edit.path); };
        return operation->deletes || (edit.wasSent && std::ranges::any_of(operation->writes, replacesIt));
    });
    held.log.push_back({source, m_sources[source].envelopes.size() - 1, std::move(*operation)});
    if (const std::optional<PatchFailure> failure = apply(held, held.log.back())) {
        problems.report(failure->isPastLimit ? rules::surfaceTooLarge : rules::surfaceEnvelopeInvalid,
                        "An A2UI envelope cannot be applied: " + failure->message + '.');
    }
    note(m_sources[source].surfaces, id);
    note(touched, id);
}

std::optional<PatchFailure> Surfaces::apply(Held &held, const Applied &applied)
{
    const Source &source = m_sources[applied.source];
    held.isPreviewed |= source.kind == SourceKind::Preview;
    const size_t others = m_dataWeight - held.dataWeight;
    std::optional<PatchFailure> failure = held.surface.apply(applied.operation, source.route, others);
    held.dataWeight = held.surface.data.weight();
    m_dataWeight = others + held.dataWeight;
    return failure;
}

void Surfaces::forget(Held &held, const std::function<bool(const Applied &)> &isForgotten)
{
    if (std::erase_if(held.log, isForgotten) == 0)
        return;
    held.surface = {held.surface.id};
    held.isPreviewed = false;
    m_dataWeight -= std::exchange(held.dataWeight, 0);
    for (const Applied &each : held.log)
        std::ignore = apply(held, each);
}

void Surfaces::supersedePreviews(SourceId source, Touched &touched)
{
    for (const std::string &id : m_sources[source].surfaces) {
        Held &held = m_surfaces[id];
        const auto says = [&](const auto &test) {
            return std::ranges::any_of(
                held.log, [&](const Applied &each) { return each.source == source && test(each.operation); });
        };
        if (!held.isPreviewed || !says([](const a2ui::Operation &each) { return each.root.has_value(); })
            || !says([](const a2ui::Operation &each) { return !each.components.empty(); }))
            continue;
        forget(held, [&](const Applied &each) { return m_sources[each.source].kind == SourceKind::Preview; });
        note(touched, id);
    }
}

/// What was entered stays until the agent changes that very value. A first value, in the run that the
/// user did not wait for, is only the field's default.
void Surfaces::reviewEdits(const Touched &touched)
{
    for (const std::string &id : touched) {
        Held &held = m_surfaces[id];
        for (Edit &edit : held.edits) {
            if (!edit.agentsValue.exists() && edit.run == m_run)
                edit.agentsValue = a2ui::valueAt(held.surface.data, edit.path);
        }
        std::erase_if(held.edits, [&](const Edit &edit) {
            const Json &now = a2ui::valueAt(held.surface.data, edit.path);
            // A row that has left a list must not come back for the sake of what was typed in it.
            const bool hasParent =
                a2ui::valueAt(held.surface.data, edit.path.substr(0, edit.path.rfind('/'))).exists();
            return now != edit.agentsValue && (now.exists() || !hasParent);
        });
    }
}

} // namespace sightglass
