sightglass_test(adk USES qt LINKS test_conversation test_property test_server test_story)
