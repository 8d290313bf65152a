sightglass_test_library(test_server USES qt LINKS core_net)
