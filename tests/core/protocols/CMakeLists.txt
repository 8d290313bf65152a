sightglass_test(protocols USES qt LINKS core_workspace test_story)
