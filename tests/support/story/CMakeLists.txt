sightglass_test_library(test_story USES qt LINKS core_replay)
