#include "core/clients/breakpoints.h"

#include "core/format_message.h"

#include <algorithm>

namespace sightglass {

Result<Breakpoints> Breakpoints::fromJson(const Json &value)
{
    Breakpoints breakpoints;
    for (const auto &[side, nodes] : value.members()) {
        if ((side != "before" && side != "after") || !nodes.isArray()
            || !std::ranges::all_of(nodes.items(), &Json::isString))
            return Error{formatMessage(QObject::tr("The connection's breakpoints must look like %1."),
                                       breakpointsSetting.example)};
        for (const Json &node : nodes.items())
            (side == "before" ? breakpoints.before : breakpoints.after).insert(node.string());
    }
    return breakpoints;
}

Json Breakpoints::toJson() const
{
    const auto listed = [](const Nodes &nodes) {
        return nodes.empty() ? Json() : Json::array({nodes.begin(), nodes.end()});
    };
    return Json::object({{"before", listed(before)}, {"after", listed(after)}});
}

} // namespace sightglass
