sightglass_library(core_mock USES qt LINKS core_net core_replay)
