sightglass_test_library(test_peers USES qt LINKS test_program)
set_target_properties(test_peers PROPERTIES EXCLUDE_FROM_ALL ON)
