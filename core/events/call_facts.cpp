#include "core/events/call_facts.h"

#include "core/events/call_events.h"

namespace sightglass {
namespace {

/// Some agents show the whole file when they ask, and only the replaced words when they are done.
bool isPartOf(const Json &part, const Json &whole)
{
    return part["path"] == whole["path"]
        && std::ranges::all_of(std::array{"before", "after"}, [&](auto side) {
               return whole[side].string().find(part[side].string()) != std::string::npos;
           });
}

} // namespace

void CallFacts::add(const extension::CallDetails &details)
{
    title = details.title.value_or(title);
    kind = details.kind.value_or(kind);
    output = details.output.value_or(output);
    if (details.places.size() > 0)
        places = details.places;
    // A list that has become empty undoes no change: it belongs to an update that only has the call's output.
    if (details.changes.size() > 0 && !std::ranges::equal(details.changes.items(), changes.items(), isPartOf))
        changes = details.changes;
}

} // namespace sightglass
