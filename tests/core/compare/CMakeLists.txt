sightglass_test(compare USES qt LINKS core_compare test_program test_property test_story)
