sightglass_library(core_workspace USES qt LINKS core_clients core_demo core_replay core_store core_tap)
