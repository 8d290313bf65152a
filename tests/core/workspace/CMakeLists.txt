sightglass_test(workspace USES qt LINKS test_conversation test_server)
