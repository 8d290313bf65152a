sightglass_test(transcript USES qt LINKS test_story)
