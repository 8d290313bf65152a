sightglass_test(mock USES qt LINKS core_mock test_server test_story)
