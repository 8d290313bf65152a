sightglass_library(core_platform USES qt)
