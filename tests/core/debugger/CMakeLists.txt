sightglass_test(debugger USES qt LINKS core_debugger test_story test_property)
