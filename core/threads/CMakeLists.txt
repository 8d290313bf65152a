sightglass_library(core_threads USES qt LINKS core_clients core_platform core_replay core_store)
