sightglass_test_library(test_stand_ins USES qt LINKS core_workspace Qt6::WebSockets)
