sightglass_test(reducers USES qt LINKS test_story)
