sightglass_test_library(test_envelopes USES qt LINKS test_story)
