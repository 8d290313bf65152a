sightglass_test(langgraph USES qt LINKS test_conversation test_server)
