sightglass_library(core_clients USES qt LINKS core_approvals core_net)
