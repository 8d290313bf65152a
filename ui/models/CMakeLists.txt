sightglass_library(ui_models USES qt LINKS core_threads)
