sightglass_library(core_approvals USES qt LINKS core_json)
