#pragma once

#include "core/clients/settings.h"

namespace sightglass::langgraph {

inline constexpr Setting configurableSetting = {
    .key = "configurable",
    .type = Setting::Type::Object,
    .label = QT_TRANSLATE_NOOP("Setting", "Configurable"),
    .hint = sentWithEachRun,
    .example = R"({"model": "small"})",
    .option = "configurable",
    .help = "A JSON object of settings for a LangGraph run.",
};

} // namespace sightglass::langgraph
