sightglass_library(core_inbox USES qt LINKS core_platform core_workspace)
