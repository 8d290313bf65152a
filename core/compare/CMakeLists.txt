sightglass_library(core_compare USES qt LINKS core_replay)
