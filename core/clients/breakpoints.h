#pragma once

#include "core/clients/settings.h"

#include <set>

namespace sightglass {

/// For Capability::Breakpoints. As a setting, they stay with their thread and hold for each of its runs.
inline constexpr Setting breakpointsSetting = {
    .key = "breakpoints",
    .type = Setting::Type::Object,
    .label = QT_TRANSLATE_NOOP("Setting", "Breakpoints"),
    .hint =
        QT_TRANSLATE_NOOP("Setting", "JSON, for every thread. For one thread, click a node in the debugger"),
    .example = R"({"before": ["tools"], "after": []})",
};

/// The nodes of an agent's graph at which a run stops.
struct Breakpoints {
    using Nodes = std::set<std::string>;

    Nodes before;
    Nodes after;

    /// Reads a value of breakpointsSetting, which may be absent.
    static Result<Breakpoints> fromJson(const Json &value);
    /// A list that would be empty is left out.
    Json toJson() const;
    bool isEmpty() const { return before.empty() && after.empty(); }
};

} // namespace sightglass
