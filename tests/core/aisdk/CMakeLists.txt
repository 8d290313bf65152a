sightglass_test(aisdk USES qt LINKS test_conversation test_server test_story)
