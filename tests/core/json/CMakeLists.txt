sightglass_test(json USES qt LINKS test_story test_property)
