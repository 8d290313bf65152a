sightglass_test(tap USES qt LINKS core_tap test_server)
