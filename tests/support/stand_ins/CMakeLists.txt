sightglass_test_library(test_stand_ins USES qt LINKS test_story core_workspace Qt6::WebSockets)
