sightglass_test(a2a USES qt LINKS core_debugger test_conversation test_server test_story)
