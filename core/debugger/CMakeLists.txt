sightglass_library(core_debugger USES qt LINKS core_workspace)
