sightglass_library(core_desk USES qt LINKS core_workspace)
