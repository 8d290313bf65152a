sightglass_library(test_conversation USES qt LINKS core_workspace Qt6::Test)
