sightglass_library(core_demo USES qt LINKS core_events core_net)
