sightglass_test(journal USES qt LINKS test_story)
