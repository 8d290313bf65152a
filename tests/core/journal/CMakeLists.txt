sightglass_test(journal USES qt LINKS core_platform test_story)
