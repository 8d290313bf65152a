sightglass_library(core_workspace USES qt LINKS core_demo core_tap core_threads)
