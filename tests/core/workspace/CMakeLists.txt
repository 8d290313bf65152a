sightglass_test(workspace USES qt LINKS test_conversation test_property test_server test_story)
