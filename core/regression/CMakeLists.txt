sightglass_library(core_regression USES qt LINKS core_compare core_threads)
