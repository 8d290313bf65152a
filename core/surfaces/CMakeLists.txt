sightglass_library(core_surfaces USES qt LINKS core_approvals core_json)
