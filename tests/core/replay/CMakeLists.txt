sightglass_test(replay USES qt LINKS test_story test_property)
