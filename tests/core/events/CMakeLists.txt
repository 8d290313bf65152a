sightglass_test(events USES qt LINKS test_story)
