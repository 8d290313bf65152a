sightglass_test(tap USES qt LINKS core_replay core_tap test_server)
